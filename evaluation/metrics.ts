// The thesis's metrics, as shares from 0 to 1.

import { changes, normalisedDistance, sharedWords, wordsOf } from "./alignment";

/** A line as typed and as it should be. */
export interface Line {
  readonly typed: string;
  readonly intended: string;
  /** The kind of its errors, where its set names that. */
  readonly kind?: string;
}

interface Outcome {
  readonly wrong: boolean;
  readonly flagged: boolean;
}

/** NaN where there is nothing to count. */
export function shareOf<T>(items: readonly T[], holds: (item: T) => boolean): number {
  return items.filter(holds).length / items.length;
}

function f1(hits: number, faults: number): number {
  return (2 * hits) / (2 * hits + faults);
}

function rates(outcomes: readonly Outcome[]) {
  const hits = outcomes.filter(({ wrong, flagged }) => wrong && flagged).length;
  const faults = outcomes.filter(({ wrong, flagged }) => wrong !== flagged).length;
  return { f1: f1(hits, faults), accuracy: 1 - faults / outcomes.length };
}

/** For each whitespace-separated word as typed, whether it is wrong. */
export function wrongWords({ typed, intended }: Line): boolean[] {
  const words = wordsOf(typed);
  const wrong = new Set(changes(words, wordsOf(intended)).flatMap(({ from }) => from));
  return words.map((_, index) => wrong.has(index));
}

/** `labels` has a line of 0s and 1s for each line. `isWord` tells real-word errors from non-words. */
export function scoreDetection(lines: readonly Line[], labels: readonly string[], isWord: (word: string) => boolean) {
  const byLine = lines.map((line, number) => {
    const [words, flags] = [wordsOf(line.typed), wordsOf(labels[number])];
    if (flags.length !== words.length)
      throw new Error(`line ${number + 1} has ${words.length} words, but ${flags.length} labels`);
    return wrongWords(line).map((wrong, index) => ({ wrong, flagged: flags[index] === "1", word: words[index] }));
  });
  const words = byLine.flat();
  const flaggedAmong = (holds: (word: (typeof words)[number]) => boolean) =>
    shareOf(words.filter(holds), ({ flagged }) => flagged);
  return {
    word: rates(words),
    sequence: rates(byLine.map((own) => ({ wrong: own.some((w) => w.wrong), flagged: own.some((w) => w.flagged) }))),
    nonWordRecall: flaggedAmong(({ wrong, word }) => wrong && !isWord(word)),
    realWordRecall: flaggedAmong(({ wrong, word }) => wrong && isWord(word)),
    falseAlarms: flaggedAmong(({ wrong }) => !wrong),
  };
}

/** A wrong word that is restored is a hit. One that is not is a fault, and so is each word changed to a wrong one. */
export function scoreCorrection(lines: readonly Line[], outputs: readonly string[]) {
  let [hits, faults, distance] = [0, 0, 0];
  lines.forEach((line, number) => {
    const [typed, intended, output] = [line.typed, line.intended, outputs[number]].map(wordsOf);
    const shared = sharedWords(output, intended);
    const [right, restored] = [0, 1].map((side) => new Set(shared.map((pair) => pair[side])));
    for (const index of changes(typed, intended).flatMap(({ to }) => to)) {
      if (restored.has(index)) hits++;
      else faults++;
    }
    for (const { from, to } of changes(typed, output)) {
      if (to.length === 0 || to.some((index) => !right.has(index))) faults += from.length;
    }
    distance += normalisedDistance(outputs[number], line.intended);
  });
  return { f1: f1(hits, faults), mned: distance / lines.length };
}
