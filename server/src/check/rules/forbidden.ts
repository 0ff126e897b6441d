import { casedLike } from "../../text/casing";
import type { Rule } from "./rule";

/** The entries of word lists that start with "!". Their replacements take the case and the ending that were typed. */
export const findForbidden: Rule = ({ text, words, allowed, imported }) =>
  [allowed, imported]
    .flatMap((list) => list?.forbiddenIn(words) ?? [])
    .map(({ start, end, replacements = [], ending }) => ({
      start,
      end,
      confidence: 1,
      fixes: replacements.map((replacement) => ({
        text: casedLike(withEnding(replacement, ending), text.slice(start, end)),
        probability: 1 / replacements.length,
      })),
    }));

function withEnding(word: string, ending: string): string {
  if (ending !== "s") return word + ending;
  return /(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}
