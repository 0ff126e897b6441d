/** In milliseconds. */
export async function time(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** The median of each measurement. They take turns, so that a change in the machine's load meets them all. */
export async function inTurns(rounds, ...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map((values) => quantile(values, 0.5));
}
