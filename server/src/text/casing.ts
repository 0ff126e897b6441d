export function isUpper(word: string): boolean {
  return word === word.toUpperCase() && word !== word.toLowerCase();
}

export function isLower(word: string): boolean {
  return word === word.toLowerCase() && word !== word.toUpperCase();
}

export function hasInnerCapital(word: string): boolean {
  const rest = word.slice(1);
  return rest !== rest.toLowerCase();
}

export function isTitle(word: string): boolean {
  return isUpper(word.slice(0, 1)) && !hasInnerCapital(word);
}

export function capitalised(word: string): string {
  return word.slice(0, 1).toUpperCase() + word.slice(1);
}

/** Gives a word the capitals of `model`, and keeps its own. */
export function casedLike(word: string, model: string): string {
  if (model.length > 1 && isUpper(model)) return word.toUpperCase();
  return isUpper(model.slice(0, 1)) && isLower(word) ? capitalised(word) : word;
}
