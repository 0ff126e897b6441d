import type { Tensor } from "./runtime";
import type { SpacedWord } from "./spaced-words";

/** The words that a network reads at once, and the indexes of those whose logits are wanted. */
export interface JudgedWindow {
  readonly words: readonly SpacedWord[];
  readonly judged: readonly number[];
}

/** A word that another may stand for. */
export interface Rival {
  readonly text: string;
  /** The ranker's log odds for it against the word as typed. */
  readonly lead: number;
}

/** Logits for one word. */
export interface WordLogits {
  readonly wrong: number;
  /** That it is several words run together. */
  readonly merged: number;
  /** A space before it is missing or needless. */
  readonly gap: number;
  /** A wrong form, a needless word, and then the log odds of each small word missing before it. */
  readonly grammar?: ArrayLike<number>;
  /** Given by a detector that has a ranker. */
  readonly rivals?: readonly Rival[];
}

/** One row of a detector graph's outputs. */
export function logitsInRow({ verdicts, grammar }: Readonly<Record<string, Tensor>>, row: number): WordLogits {
  const [wrong, merged, gap] = verdicts.data.subarray(row * 3, row * 3 + 3);
  return { wrong, merged, gap, grammar: grammar?.data.subarray(row * grammar.dims[1], (row + 1) * grammar.dims[1]) };
}
