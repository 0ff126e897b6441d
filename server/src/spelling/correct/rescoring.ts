// Ways to rescore a ranking, once the paragraph's other mistakes are mended.

import { isUpper } from "../../text/casing";
import type { Encoder } from "../encoder/encoder";
import { windowAround } from "../encoder/windows";
import type { Blend } from "../loading/manifest";
import { softmax } from "../probability";
import type { SpacedWord } from "../spaced-words";
import type { Phrases } from "./phrases";
import { type Ranking, REACH, wordsFor } from "./ranking";

/** How much likelier a fix is with the first letter as it was typed, where mistakes are few. */
const KEPT_CASE = 100;
/** No count of phrases makes up for a lower probability. */
const OUT_OF_THE_RUNNING = 1e-5;

/** More than is ever read on either side of one mistake, with each of the others replaced by its likeliest fix. */
function surroundings(words: readonly SpacedWord[], own: Ranking, all: readonly Ranking[]) {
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

/** Reads a mistake of one word with that word masked, so that the context speaks alone. */
export async function rescoreMasked(
  encoder: Encoder,
  words: readonly SpacedWord[],
  ranking: Ranking,
  all: readonly Ranking[],
  blend: Blend,
): Promise<Ranking> {
  const { before, after } = surroundings(words, ranking, all);
  const [text, at] = [[...before, words[ranking.first], ...after], before.length];
  const { start, end } = windowAround(text, encoder.tokens, at, at + 1, REACH);
  const choice = { first: at - start, last: at - start, options: ranking.options };
  const { scores } = await encoder.read(text.slice(start, end), [choice], ["scores"], choice.first);
  const both = ranking.probabilities.map(
    (chance, place) => blend.asTyped * Math.log(chance) + blend.masked * scores.data[place],
  );
  return { ...ranking, probabilities: softmax(both) };
}

/** Favours the candidates that are known to stand beside these neighbours. */
export function rescoreByPhrases(
  phrases: Phrases,
  words: readonly SpacedWord[],
  ranking: Ranking,
  all: readonly Ranking[],
  blend: Blend,
): Ranking {
  const probabilities = [...ranking.probabilities];
  const places = [...probabilities.keys()].filter((place) => place > 0 && probabilities[place] >= OUT_OF_THE_RUNNING);
  if (places.length < 2) return ranking;
  const { before, after } = surroundings(words, ranking, all);
  const [lead, rest] = [before.slice(-2), after.slice(0, 2)].map((side) => side.map(({ text }) => text));
  const affinity = (place: number) => phrases.affinity(lead, ranking.options.texts[place].split(" "), rest);
  const shares = softmax(places.map((place) => Math.log(probabilities[place]) + blend.phrases * affinity(place)));
  // "None of these" keeps its chance.
  const held = places.reduce((sum, place) => sum + probabilities[place], 0);
  for (const [at, place] of places.entries()) probabilities[place] = held * shares[at];
  return { ...ranking, probabilities };
}

/** Trusts the writer's capitals. The ranker does so less, since text that is dense with mistakes loses them too. */
export function preferTypedCase(ranking: Ranking): Ranking {
  const { typed, options } = ranking;
  const probabilities = [...ranking.probabilities];
  for (const [place, text] of options.texts.entries()) {
    if (place === 0 || text[0] !== typed[0]) continue;
    const other = options.texts.indexOf(
      (isUpper(text[0]) ? text[0].toLowerCase() : text[0].toUpperCase()) + text.slice(1),
    );
    if (other < 0 || other === place || probabilities[place] === 0) continue;
    const both = probabilities[place] + probabilities[other];
    probabilities[other] *= both / (KEPT_CASE * probabilities[place] + probabilities[other]);
    probabilities[place] = both - probabilities[other];
  }
  return { ...ranking, probabilities };
}
