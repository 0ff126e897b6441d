// The ranker's first reading of a paragraph's mistakes.

import { setImmediate } from "node:timers/promises";
import type { Encoder } from "../encoder/encoder";
import type { CandidateSpan } from "../encoder/window-inputs";
import { splitWindows, windowAround } from "../encoder/windows";
import { corrections } from "../lexicon/candidates";
import { softmax } from "../probability";
import { isChecked, isSpaced, type SpacedWord } from "../spaced-words";

/** Tokens of context on either side of a word that is read again. */
export const REACH = 28;

/** The words from `first` to `last` of a paragraph, both included. */
export interface Mistake {
  readonly first: number;
  readonly last: number;
}

export interface Ranking extends CandidateSpan {
  readonly typed: string;
  readonly state: Float32Array;
  /** One value for each option. The first option stands for "none of these". */
  readonly probabilities: readonly number[];
}

/** The words that stand in a mistake's place when it is read as `text`. */
export function wordsFor(text: string, words: readonly SpacedWord[], { first }: Mistake): SpacedWord[] {
  return text.split(" ").map((word, part) => ({ text: word, spaced: part > 0 || words[first].spaced }));
}

/** Reads the text as typed: once for all mistakes in a window. */
export async function rank(
  encoder: Encoder,
  words: readonly SpacedWord[],
  mistakes: readonly Mistake[],
  signal?: AbortSignal,
): Promise<Ranking[]> {
  const { lexicon, tokens } = encoder;
  const context = new Set(words.map(({ text }) => text).filter(isChecked));
  const windows = splitWindows(words, tokens);
  const groups = new Map<(typeof windows)[number], number[]>();
  mistakes.forEach(({ first, last }, index) => {
    const home = windows.find(({ start, to, end }) => start <= first && first < to && last < end);
    const window = home ?? windowAround(words, tokens, first, last + 1, REACH);
    groups.set(window, [...(groups.get(window) ?? []), index]);
  });
  const rankings: Ranking[] = [];
  for (const [{ start, end }, members] of groups) {
    const window = words.slice(start, end);
    const choices: (CandidateSpan & { typed: string })[] = [];
    for (const index of members) {
      const [first, last] = [mistakes[index].first - start, mistakes[index].last - start];
      const typed = window
        .slice(first, last + 1)
        .map(({ text }) => text)
        .join(" ");
      const options = encoder.inputs.options(
        ["", ...corrections(lexicon, typed, context)],
        typed,
        isSpaced(window, first),
      );
      choices.push({ first, last, typed, options });
      // A few such searches take as long as a model call, and an edit may be waiting.
      await setImmediate();
      signal?.throwIfAborted();
    }
    const { scores, states } = await encoder.read(window, choices, ["scores", "states"]);
    choices.forEach(({ typed, options }, row) => {
      const own = Array.from(scores.data.subarray(row * scores.dims[1], row * scores.dims[1] + options.texts.length));
      const state = Float32Array.from(states.data.subarray(row * states.dims[1], (row + 1) * states.dims[1]));
      rankings[members[row]] = { ...mistakes[members[row]], typed, options, state, probabilities: softmax(own) };
    });
  }
  return rankings;
}
