// What the context says of a mistake's candidates, once the paragraph's other mistakes are mended.

import type { Span } from "../../text/span";
import type { Encoder } from "../encoder/encoder";
import { windowAround } from "../encoder/windows";
import { softmax } from "../probability";
import type { SpacedWord } from "../spaced-words";
import { type Ranking, REACH, wordsFor } from "./ranking";

export interface MendedContext {
  readonly before: readonly SpacedWord[];
  readonly after: readonly SpacedWord[];
}

/**
 * The words around one mistake, with each other mistake replaced by its likeliest fix. They reach further than any
 * reading does.
 */
export function surroundings(words: readonly SpacedWord[], own: Ranking, all: readonly Ranking[]): MendedContext {
  const [start, end] = [Math.max(own.first - 2 * REACH, 0), own.last + 1 + 2 * REACH];
  const mended = words.slice(start, end).map((word) => [word]);
  for (const other of all.filter(({ first, last }) => first >= start && last < end)) {
    const { first, last, options, probabilities } = other;
    const best = options.texts[probabilities.indexOf(Math.max(...probabilities))];
    if (!best || (first <= own.last && own.first <= last)) continue;
    mended.fill([], first - start, last + 1 - start);
    mended[first - start] = wordsFor(best, words, other);
  }
  return { before: mended.slice(0, own.first - start).flat(), after: mended.slice(own.last + 1 - start).flat() };
}

/** The ranker's probabilities for a mistake of one word when that word is masked, so that the context speaks alone. */
export async function readMasked(
  encoder: Encoder,
  word: SpacedWord,
  { options }: Ranking,
  { before, after }: MendedContext,
): Promise<number[]> {
  const [text, at] = [[...before, word, ...after], before.length];
  const { start, end } = windowAround(text, encoder.tokens, at, at + 1, REACH);
  const choice = { first: at - start, last: at - start, options };
  const { scores } = await encoder.read(text.slice(start, end), [choice], ["scores"], choice.first);
  return softmax(options.texts.map((_, place) => scores.data[place]));
}

/** The surroundings as one text, with `own` in the mistake's place. */
export function textAround(own: SpacedWord, { before, after }: MendedContext): Span & { readonly text: string } {
  const written = (words: readonly SpacedWord[]) =>
    words.map(({ text, spaced }) => (spaced ? ` ${text}` : text)).join("");
  const head = written([...before, own]).trimStart();
  return { text: head + written(after), start: head.length - own.text.length, end: head.length };
}
