// Its twin in training is models/training/misprint_train/data/passage.py.

import { splitWords } from "../../text/words";
import { THESIS_FEATURES, traitsOf, wordFeatures } from "../encoder/features";
import type { Tokens } from "../encoder/tokens";
import type { TokenCounter } from "../encoder/windows";
import { isKnownLetter, letterId } from "../letters";
import type { Lexicon } from "../lexicon/lexicon";
import type { GraphInput } from "../loading/manifest";
import type { Network, Tensor } from "../runtime";
import { isSpaced, type SpacedWord, splitSpacedWords } from "../spaced-words";
import { SPACING_FEATURES, spacingFeatures } from "../whitespace/spacing";
import { type JudgedWindow, logitsInRow, type WordLogits } from "../word-logits";

const LETTERS_PER_WORD = 48;
const LETTERS_PER_TOKEN = 4;

/** What the inputs are made with. The manifest's reader has made sure that those needed are there. */
export interface Tools {
  readonly lexicon: Lexicon;
  readonly tokens?: Tokens;
  /** The whitespace model that the `repaired_` inputs follow. */
  readonly backbone?: Network;
}

/** The letters that a network reads of a word. */
export function lettersOf(word: string): string[] {
  return [...word.slice(0, 2 * LETTERS_PER_WORD)].slice(0, LETTERS_PER_WORD);
}

function sequence(values: readonly number[]): Tensor {
  return { data: Int32Array.from(values), dims: [1, values.length] };
}

/** The first and the last position of each of the parts of a sequence. */
function bounds(parts: readonly { readonly length: number }[]): Tensor {
  const data = new Int32Array(parts.length * 2);
  let at = 0;
  parts.forEach(({ length }, index) => {
    data.set([at, at + length - 1], index * 2);
    at += length;
  });
  return { data, dims: [1, parts.length, 2] };
}

function thesisFeatures(lexicon: Lexicon, words: readonly SpacedWord[]): Tensor {
  const traits = words.map(({ text }) => traitsOf(lexicon, text, []));
  const rows = wordFeatures(lexicon, words, traits).flatMap((row) => row.slice(0, THESIS_FEATURES));
  return { data: Float32Array.from(rows), dims: [1, words.length, THESIS_FEATURES] };
}

/** Runs any network that names its inputs, on one window a call. */
export class FamilyEncoder {
  readonly lexicon: Lexicon;
  readonly tokenCounter: TokenCounter = { size: (word) => Math.ceil(lettersOf(word).length / LETTERS_PER_TOKEN) };

  constructor(
    private readonly names: readonly GraphInput[],
    private readonly tools: Tools,
    private readonly network: Network,
  ) {
    this.lexicon = tools.lexicon;
  }

  async logits(windows: readonly JudgedWindow[], _grammar: boolean, signal?: AbortSignal): Promise<WordLogits[][]> {
    const logits: WordLogits[][] = [];
    for (const { words, judged } of windows) {
      signal?.throwIfAborted();
      const verdicts = await this.read(words, "verdicts");
      logits.push(judged.map((index) => logitsInRow({ verdicts }, index)));
    }
    return logits;
  }

  async read(window: readonly SpacedWord[], output: "verdicts" | "states"): Promise<Tensor> {
    return (await this.network.run(await this.inputs(window), [output]))[output];
  }

  async inputs(window: readonly SpacedWord[]): Promise<Record<string, Tensor>> {
    const { lexicon, tokens, backbone } = this.tools;
    const words = window.map(({ text }) => lettersOf(text));
    const marks = words.flat();
    const spaced = words.flatMap((word, index) => word.map((_, at) => at === 0 && index > 0 && window[index].spaced));
    const ids = window.map(({ text }, index) => tokens?.of(text, isSpaced(window, index)) ?? []);
    const letters = sequence(marks.map(letterId));
    const spacing = {
      data: this.names.includes("spacing") ? spacingFeatures(lexicon, marks, spaced) : new Float32Array(),
      dims: [1, marks.length, SPACING_FEATURES],
    };
    const spaces = (await backbone?.run({ letters, features: spacing }, ["spaces"]))?.spaces.data;
    const wantsSpace = (at: number) =>
      spaces && at > 0 && isKnownLetter(marks[at - 1]) && isKnownLetter(marks[at]) ? spaces[at] > 0 : spaced[at];
    const repaired = marks.map((mark, at) => (wantsSpace(at) ? ` ${mark}` : mark)).join("");
    const makers: Record<GraphInput, () => Tensor> = {
      tokens: () => sequence(ids.flat()),
      token_bounds: () => bounds(ids),
      word_features: () =>
        thesisFeatures(
          lexicon,
          window.map((word, index) => ({ ...word, text: words[index].join("") })),
        ),
      letters: () => letters,
      letter_bounds: () => bounds(words),
      spacing: () => spacing,
      repaired_bounds: () => bounds(splitWords(repaired).map(({ start, end }) => [...repaired.slice(start, end)])),
      repaired_features: () => thesisFeatures(lexicon, splitSpacedWords(repaired)),
    };
    return Object.fromEntries(this.names.map((name) => [name, makers[name]()]));
  }
}
