// The scorer itself: a softmax over options, linear in their features.

import { softmax } from "../probability";
import type { Weights } from "./schema";

/** What is known of one option, by name. What is left out is zero. */
export type Features = Readonly<Record<string, number | boolean>>;

/** One thing that the writer may have meant at a place. */
export interface Option {
  /** Chooses the row of the weights. */
  readonly type: string;
  /** What the place becomes. Without it, the option stands for all that no other one names. */
  readonly text?: string;
  readonly features: Features;
}

/** The options at one place. */
export interface Choice<Own extends Option = Option> {
  readonly options: readonly Own[];
  /** The likeliest of them with the judge's features added, if the judge was asked. */
  readonly judged?: readonly Own[];
}

export interface Scored<Own extends Option = Option> {
  readonly option: Own;
  readonly probability: number;
}

/** The judge reads at most so many texts at a place, and none that is this many times less likely than the best. */
const JUDGED = { most: 4, behind: 300 };

/** Best first. With `mayBeRight`, the text as typed takes part with a score of zero, and gets what is left to one. */
export function score<Own extends Option>(weights: Weights, options: readonly Own[], mayBeRight: boolean) {
  const scores = options.map(({ type, features }) =>
    Object.entries(features).reduce((sum, [name, value]) => sum + Number(value) * (weights[type]?.[name] ?? 0), 0),
  );
  const probabilities = softmax([...scores, mayBeRight ? 0 : -Infinity]);
  return options
    .map((option, at): Scored<Own> => ({ option, probability: probabilities[at] }))
    .sort((a, b) => b.probability - a.probability);
}

export function total(scored: readonly Scored[]): number {
  return scored.reduce((sum, { probability }) => sum + probability, 0);
}

/** Options with the same text add up. Best first, each under its likeliest option. */
export function byText<Own extends Option>(scored: readonly Scored<Own>[]): Scored<Own>[] {
  const merged = new Map<string | undefined, Scored<Own>>();
  for (const { option, probability } of scored) {
    const known = merged.get(option.text);
    merged.set(option.text, { option: known?.option ?? option, probability: probability + (known?.probability ?? 0) });
  }
  return [...merged.values()].sort((a, b) => b.probability - a.probability);
}

/** The texts that are worth the judge's time, best first. */
export function shortlist(scored: readonly Scored[]): string[] {
  const named = byText(scored).filter(({ option }) => option.text !== undefined);
  return named
    .filter(({ probability }) => probability * JUDGED.behind >= named[0].probability)
    .slice(0, JUDGED.most)
    .flatMap(({ option }) => option.text ?? []);
}

export function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
