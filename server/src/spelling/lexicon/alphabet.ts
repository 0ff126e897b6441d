// Keys: words without case or accents, in the small alphabet that the trie and the error model share.
// Its twin in training is models/training/misprint_train/lexicon/alphabet.py.

/** "^" is either end of a word, and "?" is any letter that does not fold to ASCII. */
export const ALPHABET = "^abcdefghijklmnopqrstuvwxyz'?";
export const SYMBOLS = ALPHABET.length;
/** Strings of up to two symbols: 0 is empty, symbol s is s + 1, and the grams a, b make a × SYMBOLS + b. */
export const GRAMS = 1 + SYMBOLS + SYMBOLS * SYMBOLS;
/** Costs are negative log probabilities, as integers so that Python and TypeScript break ties alike. */
export const UNITS_PER_NAT = 8;
export const IMPOSSIBLE = 255;

export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (/^[a-z']*$/.test(lower)) return lower;
  return lower
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z']/gu, "?");
}

export function symbolAt(key: string, index: number): number {
  const code = key.charCodeAt(index);
  return code >= 97 ? code - 96 : code === 39 ? SYMBOLS - 2 : SYMBOLS - 1;
}

/** FNV-1a, 32 bits. */
export function fingerprint(key: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) value = Math.imul(value ^ key.charCodeAt(index), 0x01000193);
  return value >>> 0;
}
