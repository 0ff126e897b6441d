import { isSpelled, splitWords, type Word } from "../text/words";

export const LONGEST_WORD = 32;

/** A word as the models read it. */
export interface SpacedWord {
  readonly text: string;
  /** Whether white space stands before it. */
  readonly spaced: boolean;
}

/** The same with its span in the paragraph. */
export type PlacedWord = SpacedWord & Word;

export function splitSpacedWords(paragraph: string): PlacedWord[] {
  return splitWords(paragraph).map((word, index, words) => ({
    ...word,
    spaced: index === 0 || word.start > words[index - 1].end,
  }));
}

/** Whether the models check this word's spelling. */
export function isChecked(word: string): boolean {
  return word.length <= LONGEST_WORD && isSpelled(word);
}

/** The ends of a window count as spaces. */
export function isSpaced(words: readonly SpacedWord[], index: number): boolean {
  return index === 0 || index === words.length || words[index].spaced;
}

export function startsSentence(words: readonly SpacedWord[], index: number): boolean {
  return index > 0 && words[index].spaced && /[.!?]/.test(words[index - 1].text) && !/^\p{Ll}/u.test(words[index].text);
}

/** Word indexes, from `from` to before `to`. */
export type WordRange = readonly [from: number, to: number];

export function splitSentences(words: readonly SpacedWord[]): WordRange[] {
  const sentences: WordRange[] = [];
  for (let from = 0, to = 1; to <= words.length; to++) {
    if (to < words.length && !startsSentence(words, to)) continue;
    sentences.push([from, to]);
    from = to;
  }
  return sentences;
}

export function repeatsWordBefore(words: readonly SpacedWord[], index: number): boolean {
  return words[index].text.toLowerCase() === words[index - 1]?.text.toLowerCase();
}
