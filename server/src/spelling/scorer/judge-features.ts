// What the judge's answer says of each edit. Log probabilities are in nats.

import { PLACEHOLDER } from "../../text/words";
import type { Dictionary } from "../dictionary";
import type { Likelihood } from "../judge/judge";
import { clamp, type Features, type Option } from "./score";

/**
 * The texts that the judge is to read at a place. A letter or a word that no dictionary holds may be a name, a unit or
 * a variable. The judge cannot know that one, but it can tell how well any name would fit there.
 */
export function readingsOf(typed: string, texts: readonly string[], dictionary: Dictionary): string[] {
  const mayBeName = typed.length === 1 || !typed.split(" ").every((word) => dictionary.knows(word.toLowerCase()));
  return mayBeName ? [...texts, PLACEHOLDER] : [...texts];
}

/** The options that the judge has read, and those without a text, with its features. */
export function withJudgement<Own extends Option>(
  options: readonly Own[],
  readings: readonly string[],
  { typed, candidates }: { readonly typed: Likelihood; readonly candidates: readonly Likelihood[] },
): Own[] {
  const name: Likelihood | undefined = candidates[readings.indexOf(PLACEHOLDER)];
  const gainOf = ({ words, after }: Likelihood) => words + after - typed.words - typed.after;
  const bestGain = Math.max(-20, ...candidates.filter((candidate) => candidate !== name).map(gainOf));
  const ofPlace: Features = {
    typedLikelihood: Math.max(typed.words, -30) / 10,
    afterTyped: Math.max(typed.after, -50) / 10,
    ...(name && { mayBeName: 1, nameOverTyped: clamp(name.after - typed.after, 10) / 5 }),
  };
  return options.flatMap((option) => {
    const { text, features } = option;
    if (text === undefined)
      return { ...option, features: { ...features, ...ofPlace, bestGain: clamp(bestGain, 15) / 5 } };
    if (!readings.includes(text)) return [];
    const own = candidates[readings.indexOf(text)];
    const [gain, smallGain] = [clamp(gainOf(own), 20) / 5, clamp(gainOf(own), 5) / 5];
    // Boilerplate was filtered from the judge's text, so that it knows "sign into" and not "sign in to". On spaces, a
    // large gain counts only as far as the table of n-grams does not know better.
    const trust = option.type === "whitespace" ? 1 - Number(features.typedIsUsual ?? 0) : 1;
    const judged = {
      gain: smallGain + trust * (gain - smallGain),
      smallGain,
      gainAfter: clamp(own.after - typed.after, 12) / 5,
      behindBest: Math.max(gainOf(own) - bestGain, -10) / 5,
      ...(name && { nameOverEdit: clamp(name.after - own.after, 10) / 5 }),
    };
    return { ...option, features: { ...features, ...ofPlace, ...judged } };
  });
}
