// The corrector's candidates for one mistake, as options for the scorer.

import { isUpper } from "../../text/casing";
import type { Lexicon } from "../lexicon/lexicon";
import type { Ngrams } from "../lexicon/ngrams";
import { clamp, type Features, type Option } from "../scorer/score";
import { isChecked } from "../spaced-words";
import type { Suggestion } from "../speller";
import type { Ranking } from "./ranking";
import type { MendedContext } from "./second-readings";

/** The ranker's candidates that take part. */
const MOST_RANKED = 12;

/** What each of the corrector's parts says of a mistake. */
export interface Sources {
  readonly ranking: Ranking;
  /** The ranker's probabilities with the word masked, unless it was sure without. */
  readonly masked?: readonly number[];
  /** By the letter decoder. */
  readonly spelled: readonly Suggestion[];
  /** Ways to read it as several words. `spacing` is the whitespace model's probability for that division. */
  readonly segmented: readonly (Suggestion & { readonly spacing: number })[];
  readonly surroundings: MendedContext;
  /** Whether its paragraph is dense with mistakes. Such text has often lost its capitals too. */
  readonly isDense: boolean;
}

function nats(probability: number): number {
  return Math.max(Math.log(probability), -20) / 3;
}

export function suggestionOptions(sources: Sources, lexicon: Lexicon, ngrams?: Ngrams): Option[] {
  const { ranking, masked, spelled, segmented, surroundings, isDense } = sources;
  const { typed, probabilities, options } = ranking;
  const [before, after] = [surroundings.before.slice(-2), surroundings.after.slice(0, 2)].map((side) =>
    side.map(({ text }) => text),
  );
  // What the ranker gives to a word that is left out for its capital goes to the same word as typed.
  const inAnyCase = (all: readonly number[], place: number) =>
    all.reduce(
      (sum, own, other) =>
        other === place ||
        (!isDense &&
          options.texts[other].toLowerCase() === options.texts[place].toLowerCase() &&
          isRecased(options.texts[other]))
          ? sum + own
          : sum,
      0,
    );
  const ranked = (place: number): Features =>
    masked
      ? { besideMasked: nats(inAnyCase(probabilities, place)), masked: nats(inAnyCase(masked, place)) }
      : { ranker: nats(inAnyCase(probabilities, place)) };
  const affinity = (text: string) => ngrams?.affinity(before, text.split(" "), after) ?? 0;
  const lead = (place: number) => probabilities[place] * (masked?.[place] ?? 1);
  // Capitals are the writer's choice, so a word is offered with the first letter as it was typed, if it can be.
  const isRecased = (text: string) =>
    text[0] !== typed[0] &&
    options.texts.includes(typed[0] + text.slice(1)) &&
    text[0].toLowerCase() === typed[0].toLowerCase();
  const places = [...probabilities.keys()]
    .filter((place) => place > 0 && (isDense || !isRecased(options.texts[place])))
    .sort((a, b) => lead(b) - lead(a))
    .slice(0, MOST_RANKED);
  const usual = places.length > 0 ? affinity(options.texts[places[0]]) : 0;
  const option = (type: string, text: string, features: Features): Option => {
    const parts = text.split(" ");
    const changesCase = isUpper(text.charAt(0)) !== isUpper(typed[0]);
    const common = {
      bias: 1,
      affinity: clamp(affinity(text) - usual, 15) / 5,
      [isDense ? "changesCaseInDenseText" : "changesCase"]: changesCase,
      editedKnown: parts.every((part) => lexicon.knows(part)),
      editedUses: Math.log1p(Math.min(...parts.map((part) => lexicon.count(part)))) / 5,
      parts: Math.min(parts.length - 1, 3),
      onlySpaces: parts.join("") === typed.replaceAll(" ", ""),
      pieces: typed.includes(" "),
    };
    return { type, text, features: { ...common, ...features } };
  };
  return [
    ...places.map((place) => option("ranked", options.texts[place], ranked(place))),
    ...spelled.map(({ text, probability }) => option("spelled", text, { ...ranked(0), own: nats(probability) })),
    ...segmented.map(({ text, probability, spacing }) =>
      option("segmented", text, {
        ...ranked(0),
        own: nats(probability),
        spacing: nats(spacing),
        noSpacing: nats(1 - spacing),
      }),
    ),
    { type: "unranked", features: { bias: 1, ...ranked(0), name: isUpper(typed[0]) } },
  ].filter(({ text }: Option) => text === undefined || (text !== typed && text.split(" ").every(isChecked)));
}
