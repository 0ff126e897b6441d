import type { Tensor } from "./runtime";
import type { SpacedWord } from "./spaced-words";

/** The words that a network reads at once, and the indexes of those whose logits are wanted. */
export interface JudgedWindow {
  readonly words: readonly SpacedWord[];
  readonly judged: readonly number[];
}

/** Logits for one word. */
export interface WordLogits {
  readonly wrong: number;
  /** It holds several words. */
  readonly merged: number;
  /** A space before it is missing or needless. */
  readonly gap: number;
  /** A wrong form, a needless word, and then the log odds of each small word missing before it. */
  readonly grammar?: ArrayLike<number>;
}

/** One row of a detector graph's outputs. */
export function logitsInRow({ verdicts, grammar }: Readonly<Record<string, Tensor>>, row: number): WordLogits {
  const [wrong, merged, gap] = verdicts.data.subarray(row * 3, row * 3 + 3);
  return { wrong, merged, gap, grammar: grammar?.data.subarray(row * grammar.dims[1], (row + 1) * grammar.dims[1]) };
}
