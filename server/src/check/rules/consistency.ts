import { casedLike } from "../../text/casing";
import { isSpelled } from "../../text/words";
import { spellingChoices } from "../vocabulary/spellings";
import { isAllCapitals } from "../vocabulary/word-shapes";
import { only, type Rule, type RuleInput } from "./rule";

const CONFIDENCE = 0.75;

/** The rare ways to write a word that a document mostly writes in another, and listed names in the wrong case. */
export const findInconsistencies: Rule = (input) => [...rareSpellings(input), ...unlikeTheList(input)];

function rareSpellings({ text, words, wordFacts, dialect, rareSpellings: rare }: RuleInput): ReturnType<Rule> {
  if (rare.size === 0) return [];
  return spellingChoices(text, words, wordFacts).flatMap(({ start, end, key, way }) => {
    const usual = rare.get(`${key}\n${way}`);
    if (usual === undefined) return [];
    const typed = text.slice(start, end).normalize("NFC");
    let fix: string | undefined;
    if (key.startsWith("dialect ")) {
      fix = dialect === "any" ? wordFacts.dialects.respell(typed, usual as "us" | "au") : undefined;
    } else if (key.startsWith("hyphen ")) {
      const closed = typed.replace("-", "").toLowerCase();
      fix = casedLike(usual ? `${closed.slice(0, Number(usual))}-${closed.slice(Number(usual))}` : closed, typed);
    } else if (capitals(typed) < capitals(usual)) {
      fix = usual;
    }
    const message = `"${typed}" is usually written "${fix}" in this document`;
    // Outside a sentence, a name in lower case is mostly that of a package or a parameter.
    const needsSentence = key.startsWith("case ") && capitals(typed) === 0;
    return fix ? [{ start, end, confidence: CONFIDENCE, fixes: only(fix), message, needsSentence }] : [];
  });
}

/** A listed "Rust" says nothing against "rust", which is a word of its own. */
function unlikeTheList({ text, words, allowed, imported, wordFacts }: RuleInput): ReturnType<Rule> {
  return words.flatMap(({ start, end, text: word }) => {
    const listed = allowed?.recased(word);
    if (!listed || !isSpelled(word) || isAllCapitals(word) || wordFacts.dictionary.knows(word.toLowerCase())) return [];
    if (
      imported?.allows(word) ||
      /[-/.@#]/.test(text.charAt(start - 1)) ||
      /^[-/.]\p{Ll}/u.test(text.slice(end, end + 2))
    )
      return [];
    const message = `"${word}" is written "${listed}" in the word list`;
    return [{ start, end, confidence: CONFIDENCE, fixes: only(listed), message }];
  });
}

function capitals(word: string): number {
  return word.match(/\p{Lu}/gu)?.length ?? 0;
}
