// Characters as the decoder and the whitespace model read them.
// Its twin in training is models/training/misprint_train/data/letters.py.

import { PLACEHOLDER } from "../text/words";

export const [PAD, START, END, OTHER] = [0, 1, 2, 3];

const range = (start: number, end: number) => Array.from({ length: end - start }, (_, offset) => start + offset);

/** Printable ASCII, Latin-1 and the placeholder. */
export const LETTERS = String.fromCharCode(0, 0, 0, 0, ...range(32, 127), ...range(192, 256), 0xfffc);

export function letterId(character: string): number {
  return Math.max(LETTERS.indexOf(character), OTHER);
}

/** The models know too little of other scripts and of what a placeholder hides to move a space beside them. */
export function isKnownLetter(character: string): boolean {
  return character !== PLACEHOLDER && letterId(character) !== OTHER;
}
