import { type SpacedWord, startsSentence } from "../spaced-words";

/** How many tokens the encoder reads at once, not counting the special ones at the start and the end. */
const WINDOW = 126;
/** Tokens of context on either side of a cut inside a sentence. */
const OVERLAP = 16;

/** Measures a word in tokens, or in what an encoder reads in their place. */
export interface TokenCounter {
  size(word: string, spaced: boolean): number;
}

/** Word indexes: the encoder reads from `start` to before `end`, and judges from `from` to before `to`. */
export interface Window {
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly end: number;
}

/** A word may take another number of tokens at the start of a window, where it counts as spaced. */
function size(words: readonly SpacedWord[], tokenCounter: TokenCounter, index: number, start: number): number {
  return tokenCounter.size(words[index].text, index === start || words[index].spaced);
}

/** Covers a paragraph with windows of whole sentences where they fit, and with overlapping ones elsewhere. */
export function splitWindows(words: readonly SpacedWord[], tokenCounter: TokenCounter): Window[] {
  const back = (index: number) => {
    for (let taken = 0; taken < OVERLAP; ) taken += size(words, tokenCounter, --index, -1);
    return index;
  };
  const windows: Window[] = [];
  for (let start = 0, from = 0; from < words.length; ) {
    let [end, sentence] = [start, 0];
    for (let taken = 0; end < words.length; end++) {
      if (end > from && taken >= WINDOW / 3 && startsSentence(words, end)) sentence = end;
      taken += size(words, tokenCounter, end, start);
      if (taken > WINDOW) break;
    }
    const cut = end === words.length ? end : sentence;
    const to = cut || back(end);
    windows.push({ start, from, to, end: cut || end });
    [start, from] = [cut || back(to), to];
  }
  return windows;
}

/** The words within `reach` tokens on either side of the words from `from` to before `to`. */
export function windowAround(
  words: readonly SpacedWord[],
  tokenCounter: TokenCounter,
  from: number,
  to: number,
  reach: number,
): Window {
  let [start, end] = [from, to];
  for (let taken = 0; start > 0 && taken < reach; ) taken += size(words, tokenCounter, --start, -1);
  for (let taken = 0; end < words.length && taken < reach; ) taken += size(words, tokenCounter, end++, -1);
  return { start, from, to, end };
}
