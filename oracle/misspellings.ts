// The misspellings that are planted, and what the stand-in speller makes of them.

/** Shorter words stay as they are, so that a text still has the small words that mark it as English. */
const SHORTEST = 4;
const LETTERS = /[\p{L}\p{M}]+/gu;

export function wordsIn(text: string): string[] {
  return text.match(LETTERS) ?? [];
}

export function replaceWords(text: string, replace: (word: string) => string): string {
  return text.replace(LETTERS, replace);
}

/** To the stand-in speller every long word is one, planted or not, unless it is one of its own corrections. */
export function isMisspelled(word: string): boolean {
  return word.length >= SHORTEST && /^[a-z]+$/i.test(word) && !isCorrection(word);
}

/** Every correction has "zq" after its first letter, which no English word has. */
export function isCorrection(word: string): boolean {
  return /^.zq/.test(word);
}

/** It swaps two letters. That keeps the length, so underlines and drawn tables still fit. */
export function misspell(word: string): string {
  const at = word[1].toLowerCase() === word[2].toLowerCase() ? 2 : 1;
  const cased = (letter: string, like: string) => (/[A-Z]/.test(like) ? letter.toUpperCase() : letter.toLowerCase());
  return word.slice(0, at) + cased(word[at + 1], word[at]) + cased(word[at], word[at + 1]) + word.slice(at + 2);
}

/** A third of the corrections are as long as their word, a third longer and a third shorter. */
export function correct(word: string): string {
  return `${word[0]}zq${word.slice([3, 2, 4][word.length % 3])}`;
}
