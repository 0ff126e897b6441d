import { casedLike } from "../../text/casing";
import type { Encoder } from "../encoder/encoder";
import { windowAround } from "../encoder/windows";
import { fold } from "../lexicon/alphabet";
import { softmax } from "../probability";
import { isSpaced, type SpacedWord } from "../spaced-words";
import { MOST_SUGGESTIONS, type Suggestion } from "../speller";
import { formsOf } from "./forms";

/** Tokens of context on either side. A verb's subject may be far away. */
const REACH = 48;
/** All forms cost the same to type, as in training, so that the sentence decides. */
const COSTS = { typingCost: 40, listedCost: 128 };
const LEAST_PROBABILITY = 0.002;

/** The other forms of the word at `index`, by how well they fit: with the word in view, and with it masked. */
export async function rankForms(encoder: Encoder, words: readonly SpacedWord[], index: number): Promise<Suggestion[]> {
  const { lexicon, tokens } = encoder;
  const typed = words[index].text;
  const forms = formsOf(typed.toLowerCase(), (word) => lexicon.knows(word));
  const candidates = forms.map((form) => ({ text: casedLike(form, typed), uses: lexicon.uses(fold(form)), ...COSTS }));
  if (candidates.length < 2) return candidates.map(({ text }) => ({ text, probability: 1 }));
  const { start, end } = windowAround(words, tokens, index, index + 1, REACH);
  const [window, at] = [words.slice(start, end), index - start];
  const choice = {
    first: at,
    last: at,
    options: encoder.inputs.options(["", ...candidates], typed, isSpaced(window, at)),
  };
  const inView = (await encoder.read(window, [choice], ["scores"])).scores.data;
  const masked = (await encoder.read(window, [choice], ["scores"], at)).scores.data;
  return softmax(candidates.map((_, place) => (inView[place + 1] + masked[place + 1]) / 2))
    .map((probability, place) => ({ text: candidates[place].text, probability }))
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .sort((a, b) => b.probability - a.probability)
    .slice(0, MOST_SUGGESTIONS);
}
