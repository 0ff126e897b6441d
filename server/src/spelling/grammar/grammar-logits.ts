// Says which errors of grammar can be reported at a word. The detector and its screen both go by this.

import { isLower } from "../../text/casing";
import { PLACEHOLDER } from "../../text/words";
import type { Dictionary } from "../dictionary";
import { repeatsWordBefore, type SpacedWord, startsSentence } from "../spaced-words";
import { formsOf } from "./inflections";

/** The errors that the networks' `grammar` output speaks of. */
const GRAMMAR_ERRORS = ["form", "needless", "missing"] as const;
export type GrammarError = (typeof GRAMMAR_ERRORS)[number];

/** The columns of `grammar` that come before those of the small words. */
export const FIRST_SMALL_WORD = 2;

/** The log odds that any small word is missing before a word. */
function missingLogit(grammar: ArrayLike<number>): number {
  let odds = 0;
  for (let column = FIRST_SMALL_WORD; column < grammar.length; column++) odds += Math.exp(grammar[column]);
  return Math.log(odds);
}

export function isArticle(words: readonly SpacedWord[], at: number): boolean {
  return /^an?$/.test(words[at].text) || (/^An?$/.test(words[at].text) && isFirst(words, at));
}

export function isFirst(words: readonly SpacedWord[], at: number): boolean {
  return at === 0 || startsSentence(words, at);
}

interface Known {
  readonly smallWords: readonly string[];
  readonly dictionary: Dictionary;
}

export function canOccur(error: GrammarError, words: readonly SpacedWord[], at: number, known: Known): boolean {
  const [before, { text, spaced }, after] = [words[at - 1], words[at], words[at + 1]];
  if (!spaced) return false;
  if (error === "form") {
    const knows = (word: string) => known.dictionary.knows(word);
    const isOrdinary = !isArticle(words, at) && (isLower(text) || isFirst(words, at)) && after?.text !== "-";
    return isOrdinary && knows(text) && formsOf(text.toLowerCase(), knows).length > 0;
  }
  // At a sentence's start, a small word is often left out on purpose. Beside a placeholder, the model cannot know.
  if (isFirst(words, at) || before.text === PLACEHOLDER) return false;
  // A word that the next one repeats is weighed there.
  if (error === "needless" && after && repeatsWordBefore(words, at + 1)) return false;
  return error === "missing" || (known.smallWords.includes(text) && after?.spaced && after.text !== PLACEHOLDER);
}

/** The logits of a word's `grammar` output, by error. */
export function grammarLogits(grammar: ArrayLike<number>): [GrammarError, number][] {
  const logits = { form: grammar[0], needless: grammar[1], missing: missingLogit(grammar) };
  return GRAMMAR_ERRORS.map((error) => [error, logits[error]]);
}
