// Turns the detector's `grammar` output into detections: wrong forms, missing words and needless ones.

import type { Word } from "../../text/words";
import type { Dictionary } from "../dictionary";
import type { DetectorModel } from "../loading/manifest";
import { sigmoid, softmax } from "../probability";
import { isChecked, repeatsWordBefore, type SpacedWord } from "../spaced-words";
import { type Detection, MOST_SUGGESTIONS } from "../speller";
import type { WordLogits } from "../word-logits";
import { articleBefore } from "./articles";
import { isArticle, type Slip, slipsAt } from "./slip-logits";

/** The confidences from which a slip is reported. The twin of `normal` is in models/training/misprint_train/tasks/screen.py. */
export const SLIP_THRESHOLDS = { normal: 0.4, high: 0.1 };
const LEAST_PROBABILITY = 0.02;
/** The confidence in an article that goes against the next word's sound. */
const WRONG_ARTICLE = 0.9;
/** Before these, "a" is a letter or a variable. */
const NEVER_AFTER_ARTICLE =
  /^(?:and|or|is|are|as|at|an|a|in|into|if|it|its|of|on|onto|off|our|up|equals|and\/or|exists|implies|instead|above|also|under|using|after)$/i;
/** How much likelier, in nats, a needless word is where it repeats the word before. */
const REPEAT_LOG_ODDS = 3.5;

export function grammarDetections(
  words: readonly (SpacedWord & Word)[],
  logits: readonly WordLogits["grammar"][],
  { smallWords, calibration }: NonNullable<DetectorModel["grammar"]>,
  dictionary: Dictionary,
): Detection[] {
  const confidence = (slip: Slip, logit: number) => sigmoid(calibration[slip][0] * logit + calibration[slip][1]);
  const isEnough = (slip: Slip, logit: number) => confidence(slip, logit) >= SLIP_THRESHOLDS.high;
  return words.flatMap(({ start, end, text }, at): Detection[] => {
    const own = logits[at];
    if (!own || !isChecked(text)) return [];
    if (repeatsWordBefore(words, at)) {
      const logit = Math.max(own[1], logits[at - 1]?.[1] ?? -Infinity) + REPEAT_LOG_ODDS;
      // The detector learned needless words from the small ones alone.
      return smallWords.includes(text)
        ? [{ start, end, kind: "repeated", confidence: confidence("needless", logit) }]
        : [];
    }
    const details = {
      form: () => ({}),
      needless: () => ({ fixes: [{ text: "", probability: 1 }], message: `"${text}" may be one word too many here` }),
      missing: () => ({
        fixes: insertions(text, smallWords, softmax(Array.from(own).slice(2)), dictionary),
        message: `A word may be missing before "${text}"`,
      }),
    };
    const slips = slipsAt(words, at, own, { smallWords, dictionary }, isEnough).map(({ slip, logit }) => ({
      confidence: confidence(slip, logit),
      ...details[slip](),
      needsSentence: true,
    }));
    const [best] = [...wrongArticle(words, at, dictionary), ...slips].sort((a, b) => b.confidence - a.confidence);
    return best ? [{ start, end, kind: "grammar", ...best }] : [];
  });
}

function wrongArticle(words: readonly SpacedWord[], at: number, dictionary: Dictionary) {
  const [{ text, spaced }, after] = [words[at], words[at + 1]];
  if (!isArticle(words, at) || !spaced || !after?.spaced) return [];
  const isQuoted = after.text === '"' && words[at + 2]?.spaced === false;
  const next = words[at + (isQuoted ? 2 : 1)].text;
  const wanted = NEVER_AFTER_ARTICLE.test(next) ? undefined : articleBefore(next, dictionary);
  if (!wanted || wanted === text.toLowerCase()) return [];
  const message = `"${next}" takes "${wanted}", not "${text.toLowerCase()}"`;
  return [{ confidence: WRONG_ARTICLE, fixes: [{ text: text[0] + wanted.slice(1), probability: 1 }], message }];
}

function insertions(
  word: string,
  smallWords: readonly string[],
  probabilities: readonly number[],
  dictionary: Dictionary,
) {
  const byWord = new Map<string, number>();
  for (const [index, small] of smallWords.entries()) {
    const fitting = (/^an?$/.test(small) && articleBefore(word, dictionary)) || small;
    byWord.set(fitting, (byWord.get(fitting) ?? 0) + probabilities[index]);
  }
  return Array.from(byWord, ([small, probability]) => ({ text: `${small} ${word}`, probability }))
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .sort((a, b) => b.probability - a.probability)
    .slice(0, MOST_SUGGESTIONS);
}
