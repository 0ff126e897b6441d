// Tells English from other languages, for the detector and for the rules alike.

import type { Dictionary, LanguageClue } from "./dictionary";
import { isChecked, type SpacedWord, splitSentences } from "./spaced-words";

type Clues = Pick<Dictionary, "languageClue" | "englishShare">;

/** "english" and "foreign" rest on clear evidence, and the two "seems" on little. */
export type LanguageGuess = "english" | "seemsEnglish" | "unknown" | "seemsForeign" | "foreign";

/** From this share of letters in common English words on, a text is English, with or without its spaces. */
export const ENGLISH_SHARE = 0.6;
/**
 * How strongly each kind of word speaks for another language, by logistic regression on translated program messages
 * against English that is dense with errors. An unknown word says little, since a typo is one too.
 */
const EVIDENCE: Record<LanguageClue, number> = {
  foreign: 5,
  unknown: 2.3,
  none: 0,
  name: -0.4,
  letter: -1.7,
  english: -1.8,
  function: -3.5,
};
/**
 * The sum of the evidence from which a guess is clear. A lower one would mislead, since "in", "so" and "was" are German
 * words too.
 */
const CLEAR = { english: -10, foreign: 10 };
/** How much it counts for a sentence that its whole paragraph seems foreign, or does not. */
const SURROUNDINGS = 0.5;
const FEWEST_WORDS = 4;
const OTHER_SCRIPT = /(?![\p{Script=Latin}\p{Script=Greek}\p{Script=Common}])\p{L}|\p{Script=Greek}{3,}/gu;

/** `prior` is the evidence from outside the words. */
export function guessLanguage(clues: Clues, words: readonly { readonly text: string }[], prior = 0): LanguageGuess {
  const all = words.map(({ text }) => text);
  const texts = all.filter(isChecked);
  const kinds = texts.map((text) => clues.languageClue(text));
  // Text in another script holds English terms, but hardly the small words of English sentences.
  const otherLetters = texts.length < all.length ? (all.join(" ").match(OTHER_SCRIPT)?.join("").length ?? 0) : 0;
  if (otherLetters > 1 && otherLetters >= texts.length + 8 * kinds.filter((kind) => kind === "function").length)
    return "foreign";
  const sum = kinds.reduce((total, kind) => total + EVIDENCE[kind], 0);
  if (texts.length >= FEWEST_WORDS) {
    const lead = sum / texts.length - 0.45 + prior / Math.sqrt(texts.length);
    // English that has lost its spaces is made of unknown words too.
    const isForeign = lead > 0 && clues.englishShare(texts.join("")) < Math.min(lead, ENGLISH_SHARE);
    if (isForeign) return sum >= CLEAR.foreign && kinds.includes("foreign") ? "foreign" : "seemsForeign";
  }
  const count = (wanted: LanguageClue) => kinds.filter((kind) => kind === wanted).length;
  if (sum < -texts.length / 2 && count("function") > count("foreign")) {
    return sum <= CLEAR.english && count("function") > 1 ? "english" : "seemsEnglish";
  }
  return "unknown";
}

export function isForeign(guess: LanguageGuess): boolean {
  return guess === "foreign" || guess === "seemsForeign";
}

/** For each word, the language of its sentence. One too short to tell goes with its paragraph. */
export function sentenceLanguages(clues: Clues, words: readonly SpacedWord[]): LanguageGuess[] {
  const whole = guessLanguage(clues, words);
  const prior = isForeign(whole) ? SURROUNDINGS : -SURROUNDINGS;
  const guesses = words.map(() => whole);
  for (const [start, end] of splitSentences(words)) {
    const sentence = words.slice(start, end);
    const isEnough =
      sentence.length < words.length && sentence.filter(({ text }) => isChecked(text)).length >= FEWEST_WORDS;
    if (isEnough) guesses.fill(guessLanguage(clues, sentence, prior), start, end);
  }
  return guesses;
}
