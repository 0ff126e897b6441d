import { splitWindows, type TokenCounter } from "../encoder/windows";
import type { Lexicon } from "../lexicon/lexicon";
import { isChecked, type SpacedWord } from "../spaced-words";
import type { JudgedWindow, WordLogits } from "../word-logits";

/** The network of a detector or of a screen. */
export interface DetectorNetwork {
  readonly lexicon: Lexicon;
  readonly tokenCounter: TokenCounter;
  /** For each window, those of its judged words. Only a network that has that output may be asked for `grammar`. */
  logits(windows: readonly JudgedWindow[], grammar: boolean, signal?: AbortSignal): Promise<WordLogits[][]>;
}

/** A paragraph, or some of its sentences in a row. */
export interface Passage {
  readonly words: readonly SpacedWord[];
  /** For each word, whether it is only read as context. */
  readonly skipped: readonly boolean[];
}

/** The logits of each passage's words, with a gap for each word that was not judged. */
export async function readPassages(
  network: DetectorNetwork,
  passages: readonly Passage[],
  grammar: boolean,
  signal?: AbortSignal,
): Promise<(WordLogits | undefined)[][]> {
  const windows = passages.flatMap(({ words, skipped }, passage) =>
    splitWindows(words, network.tokenCounter).flatMap(({ start, from, to, end }) => {
      const indexes = Array.from({ length: to - from }, (_, offset) => from + offset).filter((at) => !skipped[at]);
      if (!indexes.some((at) => isChecked(words[at].text))) return [];
      return { passage, indexes, words: words.slice(start, end), judged: indexes.map((at) => at - start) };
    }),
  );
  const logits = passages.map(({ words }) => words.map((): WordLogits | undefined => undefined));
  for (const [index, own] of (await network.logits(windows, grammar, signal)).entries()) {
    const { passage, indexes } = windows[index];
    for (const [place, at] of indexes.entries()) logits[passage][at] = own[place];
  }
  return logits;
}
