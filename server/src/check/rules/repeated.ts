import type { Detection } from "../../spelling/speller";
import { isSpelled, type Word } from "../../text/words";
import { FUNCTION_WORDS, isAllCapitals, isCapitalized } from "../vocabulary/word-shapes";
import { only, type Rule } from "./rule";

/** Words that English doubles on purpose. */
const DOUBLED = new Set(
  `had that do her very really so far long many much no yes well now there bye ha blah boo cha chop choo din goody
   hear hush knock night tut yada`.split(/\s+/),
);
/** After these, "in in" and "on on" are a verb's particle and a preposition: "log in in the morning". */
const PHRASAL = /^(?:log|sign|check|opt|plug|fill|hand|turn|switch|go|carr|built|zoom|mov|rel|depend|work)/i;
const PARTICLES = new Set(["in", "on"]);

type Verdict = Pick<Detection, "confidence" | "sensitivity" | "doubt">;
/** A doubled article can hardly be meant, so it does not wait for the judge, and counts at `low`. */
const ARTICLE: Verdict = { confidence: 0.99 };
/** For a detector that knows nothing of grammar. */
const UNWEIGHED: Verdict = { confidence: 0.7 };

/** A finding covers the whole run of the word, and its fix is the first of them. */
export const findRepeats: Rule = ({ text, words, detections }) => {
  const found: ReturnType<Rule> = [];
  for (let first = 0; first < words.length - 1; first++) {
    const word = words[first] as Word;
    let last = first;
    while (isSameWord(word, words[last + 1])) last++;
    if (last === first) continue;
    const end = (words[last] as Word).end;
    const joined =
      /[-‐‑/.@#\\]$/.test(text.charAt(word.start - 1)) || /^(?:[-‐‑/(]|\.\w)/.test(text.slice(end, end + 2));
    const weighed = detections.find((other) => other.kind === "repeated" && other.end === end);
    const verdict = /^(?:the|an?)$/i.test(word.text) ? ARTICLE : (weighed ?? UNWEIGHED);
    if (!joined && !verdict.doubt && !isMeant(words, first)) {
      const { confidence, sensitivity } = verdict;
      found.push({ start: word.start, end, confidence, sensitivity, fixes: only(text.slice(word.start, word.end)) });
    }
    first = last;
  }
  return found;
};

function isSameWord(word: Word, next?: Word): boolean {
  if (next?.text.length !== word.text.length) return false;
  return next.text.toLowerCase() === word.text.toLowerCase() && isSpelled(word.text);
}

function isMeant(words: readonly Word[], index: number): boolean {
  const [first, second] = [words[index]?.text ?? "", words[index + 1]?.text ?? ""];
  const word = first.toLowerCase();
  if (DOUBLED.has(word)) return true;
  if (word.length === 1) return !(index === 0 ? /^(?:[Aa] a|I I)$/ : /^(?:a a|I I)$/).test(`${first} ${second}`);
  // Bora Bora; "Will will come"; "the type Type"; "is IS".
  if (!FUNCTION_WORDS.has(word) || word === "will") return isCapitalized(second) || (first !== second && index > 0);
  if (first !== second && (isCapitalized(second) || isAllCapitals(first)))
    return word !== "the" || isAllCapitals(first);
  if (PARTICLES.has(word)) return words.slice(Math.max(0, index - 2), index).some(({ text }) => PHRASAL.test(text));
  // "What it is is unclear."
  return (word === "is" || word === "was") && words.slice(Math.max(0, index - 4), index).some(isWhat);
}

function isWhat({ text }: Word): boolean {
  return /^what(?:ever)?$/i.test(text);
}
