// The errors that the judge proposes on its own, since the detector has never learned them.

import type { Dictionary } from "../dictionary";
import type { Judge } from "../judge/judge";
import { isForeign, sentenceLanguages } from "../language";
import type { PlacedWord } from "../spaced-words";
import type { CandidateEdit } from "./edits";

export const PREPOSITIONS = "of in on at to for from with by into about as".split(" ");
/** In nats: how much likelier than the typed one another preposition has to be, by the words before it alone. */
const LEAST_LEAD = 0.5;
const MOST_PROPOSED = 2;

/** By a word's index, the prepositions that would suit its place better. It takes one pass over the paragraph. */
export async function proposePrepositions(
  judge: Judge,
  paragraph: string,
  { words, lexicon }: { readonly words: readonly PlacedWord[]; readonly lexicon: Dictionary },
  signal?: AbortSignal,
): Promise<Map<number, CandidateEdit[]>> {
  const languages = sentenceLanguages(lexicon, words);
  const indexes = [...words.keys()].filter(
    (at) =>
      at > 0 &&
      PREPOSITIONS.includes(words[at].text) &&
      words[at].spaced &&
      words[at + 1]?.spaced &&
      !isForeign(languages[at]),
  );
  const places = indexes.map((at) => {
    const { start, end, text } = words[at];
    return { start, end, candidates: PREPOSITIONS.filter((other) => other !== text) };
  });
  const answers = places.length > 0 ? await judge.predict(paragraph, places, signal) : [];
  const proposals = answers.map(({ typed, candidates }, place) =>
    places[place].candidates
      .map((text, at) => ({ type: "preposition" as const, text, odds: 0, share: 1, lead: candidates[at] - typed }))
      .filter(({ lead }) => lead >= LEAST_LEAD)
      .sort((a, b) => b.lead - a.lead)
      .slice(0, MOST_PROPOSED),
  );
  return new Map(indexes.flatMap((at, place) => (proposals[place].length > 0 ? [[at, proposals[place]]] : [])));
}
