// What looks like one word may be several, some of them misspelled.

import type { Encoder } from "../encoder/encoder";
import { windowAround } from "../encoder/windows";
import { sigmoid } from "../probability";
import type { SpacedWord } from "../spaced-words";
import type { Suggestion } from "../speller";
import { type Mistake, REACH, rank, wordsFor } from "./ranking";

/** The likeliest reading of these words in the mistake's place, where each is kept or mended by itself. */
export async function mendOneByOne(
  encoder: Encoder,
  words: readonly SpacedWord[],
  mistake: Mistake,
  parts: readonly string[],
  signal?: AbortSignal,
): Promise<Suggestion> {
  const { first, last } = mistake;
  const text = words.toSpliced(first, last + 1 - first, ...wordsFor(parts.join(" "), words, mistake));
  const { start, end } = windowAround(text, encoder.tokens, first, first + parts.length, REACH);
  const [window, places] = [text.slice(start, end), parts.map((_, part) => first - start + part)];
  const [logits] = await encoder.logits([{ words: window, judged: places }]);
  const pWrong = logits.map(({ wrong }) => sigmoid(wrong));
  const wrong = places.filter((_, part) => pWrong[part] > 0.5).map((at) => ({ first: at, last: at }));
  const rankings = await rank(encoder, window, wrong, signal);
  const each = parts.map((word, part): Suggestion => {
    const ranking = rankings.find(({ first: at }) => at === places[part]);
    const chances = ranking?.probabilities.slice(1) ?? [];
    const best = Math.max(0, ...chances);
    const [kept, mended] = [1 - pWrong[part], pWrong[part] * best];
    return ranking && mended > kept
      ? { text: ranking.options.texts[chances.indexOf(best) + 1], probability: mended }
      : { text: word, probability: kept };
  });
  const probability = each.reduce((product, word) => product * word.probability, 1);
  return { text: each.map((word) => word.text).join(" "), probability };
}
