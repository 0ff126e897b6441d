import { isSpelled, splitWords, type Word } from "../text/words";

export const LONGEST_WORD = 32;

/** A word as the models read it. */
export interface Piece {
  readonly text: string;
  /** Whether white space stands before it. */
  readonly spaced: boolean;
}

export function splitPieces(paragraph: string): (Piece & Word)[] {
  return splitWords(paragraph).map((word, index, words) => ({
    ...word,
    spaced: index === 0 || word.start > words[index - 1].end,
  }));
}

/** Whether the models judge this word's spelling. */
export function isChecked(word: string): boolean {
  return word.length <= LONGEST_WORD && isSpelled(word);
}

/** The ends of a window count as spaces. */
export function isSpaced(pieces: readonly Piece[], index: number): boolean {
  return index === 0 || index === pieces.length || pieces[index].spaced;
}

export function startsSentence(pieces: readonly Piece[], index: number): boolean {
  return (
    index > 0 && pieces[index].spaced && /[.!?]/.test(pieces[index - 1].text) && !/^\p{Ll}/u.test(pieces[index].text)
  );
}
