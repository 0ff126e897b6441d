export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function logOdds(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - top));
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}
