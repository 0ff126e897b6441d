// A few words leave little choice for what follows them. The detector underrates that, so its log odds are raised there.

import type { SpacedWord } from "../spaced-words";

const LOG_ODDS = 3;
const WANTS_PLURAL = /^(?:two|three|four|five|six|seven|eight|nine|ten|several|many|various)$/;
const PLURAL_WITHOUT_S = /(?:people|children|men|feet|teeth|mice|[^s]a|i)$/;
const WANTS_NO_S = /^(?:be|been|can|cannot|could|may|might|must|shall|should|will|would|doesn't|don't|didn't)$/;
const WANTS_TO = /^(?:allow|enabl|permit|want|requir|forc|expect)(?:e|s|es|ed|ted|ing|ting)?$/;
const OBJECT = /^(?:you|us|me|him|them)$/;

/** What the words before this one add to its logits of a wrong form and of a missing word. */
export function cuesAt(words: readonly SpacedWord[], at: number): { readonly form: number; readonly missing: number } {
  const [second, first, word] = [at - 2, at - 1, at].map((index) => words[index]?.text.toLowerCase() ?? "");
  const isOddForm = /[^su]s$/.test(word)
    ? WANTS_NO_S.test(first)
    : WANTS_PLURAL.test(first) && !PLURAL_WITHOUT_S.test(word);
  const lacksTo = WANTS_TO.test(second) && OBJECT.test(first) && word !== "to";
  return { form: isOddForm ? LOG_ODDS : 0, missing: lacksTo ? LOG_ODDS : 0 };
}
