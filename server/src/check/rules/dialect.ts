import type { Word } from "../../text/words";
import { endsSentence, isCapitalized, withoutPossessive } from "../vocabulary/word-shapes";
import { only, type Rule } from "./rule";

const NAMES = { us: "American", gb: "British", ca: "Canadian", au: "Australian" };
const CONFIDENCE = 0.99;

/** A word is reported only when its counterpart in the wanted dialect can be named. */
export const findDialectSpellings: Rule = ({ words, dialect, wordFacts: { dialects } }) => {
  if (dialect === "any") return [];
  return words.flatMap(({ start, end, text }, index) => {
    const replacement = dialects.respell(text, dialect);
    if (!replacement || isName(words, index)) return [];
    const own = dialect !== "us" && dialects.accepts(withoutPossessive(text).toLowerCase(), "us") ? "us" : "gb";
    const message = `"${text}" is ${NAMES[own]} spelling; this project uses ${NAMES[dialect]}`;
    return [{ start, end, confidence: CONFIDENCE, fixes: only(replacement), message }];
  });
};

/** Names keep their spelling (the Labour Party, Pearl Harbor). In a title, a capital says nothing. */
function isName(words: readonly Word[], index: number): boolean {
  const capitalized = (word?: Word) => word !== undefined && isCapitalized(word.text);
  if (!capitalized(words[index]) || !words.some(({ text }) => /^\p{Ll}{4}/u.test(text) || text === ".")) return false;
  const before = words[index - 1];
  return (before !== undefined && !endsSentence(before)) || capitalized(words[index + 1]);
}
