// Says which slips of grammar can be reported at a word. The detector and its screen both go by this.

import { isLower } from "../../text/casing";
import { PLACEHOLDER } from "../../text/words";
import type { Dictionary } from "../dictionary";
import { type SpacedWord, startsSentence } from "../spaced-words";
import { cuesAt } from "./cues";
import { formsOf } from "./forms";

const SLIPS = ["form", "needless", "missing"] as const;
export type Slip = (typeof SLIPS)[number];

/** The log odds that any small word is missing before a word. */
function missingLogit(grammar: ArrayLike<number>): number {
  let odds = 0;
  for (let column = 2; column < grammar.length; column++) odds += Math.exp(grammar[column]);
  return Math.log(odds);
}

export function isArticle(words: readonly SpacedWord[], at: number): boolean {
  return /^an?$/.test(words[at].text) || (/^An?$/.test(words[at].text) && isFirst(words, at));
}

function isFirst(words: readonly SpacedWord[], at: number): boolean {
  return at === 0 || startsSentence(words, at);
}

interface Known {
  readonly smallWords: readonly string[];
  readonly dictionary: Dictionary;
}

function canOccur(slip: Slip, words: readonly SpacedWord[], at: number, { smallWords, dictionary }: Known): boolean {
  const [before, { text }, after] = [words[at - 1], words[at], words[at + 1]];
  if (slip === "form") {
    const knows = (word: string) => dictionary.knows(word);
    const isOrdinary = !isArticle(words, at) && (isLower(text) || isFirst(words, at)) && after?.text !== "-";
    return isOrdinary && knows(text) && formsOf(text.toLowerCase(), knows).length > 0;
  }
  // At a sentence's start, a small word is often left out on purpose. Beside a placeholder, the model cannot know.
  if (isFirst(words, at) || before.text === PLACEHOLDER) return false;
  return slip === "missing" || (smallWords.includes(text) && after?.spaced && after.text !== PLACEHOLDER);
}

/** The slips that can occur at a word and whose logit, from its `grammar` output and its cues, `isEnough`. */
export function slipsAt(
  words: readonly SpacedWord[],
  at: number,
  grammar: ArrayLike<number>,
  known: Known,
  isEnough: (slip: Slip, logit: number) => boolean,
): { readonly slip: Slip; readonly logit: number }[] {
  const isCleared = grammar[0] === -Infinity;
  if (isCleared || !words[at].spaced) return [];
  const cues = cuesAt(words, at);
  const logits = { form: grammar[0] + cues.form, needless: grammar[1], missing: missingLogit(grammar) + cues.missing };
  const slips = SLIPS.filter((slip) => isEnough(slip, logits[slip]) && canOccur(slip, words, at, known));
  return slips.map((slip) => ({ slip, logit: logits[slip] }));
}
