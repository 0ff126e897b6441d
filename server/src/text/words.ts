// Its twin in training is models/training/misprint_train/words.py.

import type { Span } from "./span";

/** Stands in a paragraph for one span that is not prose: code, math, a URL, a citation. */
export const PLACEHOLDER = "\uFFFC";

/** A word, a number, a placeholder or a run of punctuation. */
export interface Word extends Span {
  /** The word in its plain form (see `plain`), which may differ in length from its span. */
  readonly text: string;
}

const WORD = /[\p{L}\p{M}\p{N}_]+(?:['’][\p{L}\p{M}]+)*|\uFFFC|[^\p{White_Space}\p{L}\p{M}\p{N}_\uFFFC]+/gu;

/** Composed accents and straight quotes: the form in which words are looked up and compared. */
export function plain(text: string): string {
  return text.normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** Apostrophes stay inside a word; a hyphen separates the parts of a compound. */
export function splitWords(text: string): Word[] {
  return Array.from(text.matchAll(WORD), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    text: plain(match[0]),
  }));
}

/** Whether a word is spelled with Latin letters and apostrophes alone, and so can be misspelled English. */
export function isSpelled(word: string): boolean {
  return /^\p{Script=Latin}[\p{Script=Latin}\p{M}']*$/u.test(word);
}
