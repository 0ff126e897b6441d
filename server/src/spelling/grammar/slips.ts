// Turns the detector's `grammar` output into detections: wrong forms, missing words and needless ones.

import { isLower } from "../../text/casing";
import { PLACEHOLDER, type Word } from "../../text/words";
import type { Dictionary } from "../dictionary";
import type { DetectorModel } from "../loading/manifest";
import { sigmoid, softmax } from "../probability";
import { isChecked, repeatsWordBefore, type SpacedWord, startsSentence } from "../spaced-words";
import { type Detection, MOST_SUGGESTIONS } from "../speller";
import type { WordLogits } from "../word-logits";
import { articleBefore } from "./articles";
import { cuesAt } from "./cues";
import { formsOf } from "./forms";

/** No sensitivity reports less. */
const LEAST_CONFIDENCE = 0.1;
const LEAST_PROBABILITY = 0.02;
/** The confidence in an article that goes against the next word's sound. */
const WRONG_ARTICLE = 0.9;
/** Before these, "a" is a letter or a variable. */
const NEVER_AFTER_ARTICLE =
  /^(?:and|or|is|are|as|at|an|a|in|into|if|it|its|of|on|onto|off|our|up|equals|and\/or|exists|implies|instead|above|also|under|using|after)$/i;
/** How much likelier, in nats, a needless word is where it repeats the word before. */
const REPEAT_LOG_ODDS = 3.5;

/** The log odds that any small word is missing before a word. */
export function missingLogit(grammar: ArrayLike<number>): number {
  let odds = 0;
  for (let column = 2; column < grammar.length; column++) odds += Math.exp(grammar[column]);
  return Math.log(odds);
}

export function grammarDetections(
  words: readonly (SpacedWord & Word)[],
  logits: readonly WordLogits["grammar"][],
  { smallWords, calibration }: NonNullable<DetectorModel["grammar"]>,
  dictionary: Dictionary,
): Detection[] {
  const confidence = (slip: keyof typeof calibration, logit: number) =>
    sigmoid(calibration[slip][0] * logit + calibration[slip][1]);
  return words.flatMap(({ start, end, text, spaced }, at): Detection[] => {
    const own = logits[at];
    if (!own || !isChecked(text)) return [];
    const [before, after] = [words[at - 1], words[at + 1]];
    const slip = { start, end, kind: "grammar" } as const;
    if (repeatsWordBefore(words, at)) {
      const logit = Math.max(own[1], logits[at - 1]?.[1] ?? -Infinity) + REPEAT_LOG_ODDS;
      // The detector learned needless words from the small ones alone.
      return smallWords.includes(text)
        ? [{ start, end, kind: "repeated", confidence: confidence("needless", logit) }]
        : [];
    }
    const found: Detection[] = [];
    const cues = cuesAt(words, at);
    const isFirst = at === 0 || startsSentence(words, at);
    const isArticle = /^an?$/.test(text) || (isFirst && /^An?$/.test(text));
    if (isArticle) {
      const isQuoted = after?.text === '"' && words[at + 2]?.spaced === false;
      const next = words[at + (isQuoted ? 2 : 1)]?.text ?? "";
      const wanted =
        after?.spaced && spaced && !NEVER_AFTER_ARTICLE.test(next) ? articleBefore(next, dictionary) : undefined;
      if (wanted && wanted !== text.toLowerCase()) {
        const fix = text[0] + wanted.slice(1);
        const message = `"${next}" takes "${wanted}", not "${text.toLowerCase()}"`;
        found.push({ ...slip, confidence: WRONG_ARTICLE, fixes: [{ text: fix, probability: 1 }], message });
      }
    } else if (spaced && (isLower(text) || isFirst) && after?.text !== "-") {
      const form = confidence("form", own[0] + cues.form);
      const hasForms =
        form >= LEAST_CONFIDENCE && formsOf(text.toLowerCase(), (word) => dictionary.knows(word)).length > 0;
      if (hasForms && dictionary.knows(text)) found.push({ ...slip, confidence: form, needsSentence: true });
    }
    // At a sentence's start, a small word is often left out on purpose. Beside a placeholder, the model cannot know.
    if (spaced && !isFirst && before.text !== PLACEHOLDER) {
      if (smallWords.includes(text) && after?.spaced && after.text !== PLACEHOLDER) {
        const [fixes, message] = [[{ text: "", probability: 1 }], `"${text}" may be one word too many here`];
        found.push({ ...slip, confidence: confidence("needless", own[1]), fixes, message, needsSentence: true });
      }
      const missing = confidence("missing", missingLogit(own) + cues.missing);
      if (missing >= LEAST_CONFIDENCE) {
        const fixes = insertions(text, smallWords, softmax(Array.from(own).slice(2)), dictionary);
        found.push({
          ...slip,
          confidence: missing,
          fixes,
          message: `A word may be missing before "${text}"`,
          needsSentence: true,
        });
      }
    }
    return found
      .filter((one) => one.confidence >= LEAST_CONFIDENCE)
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, 1);
  });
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
