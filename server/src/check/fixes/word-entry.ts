import { isTitle, isUpper } from "../../text/casing";
import { plain } from "../../text/words";
import type { Finding } from "../finding";
import { withoutPossessive } from "../vocabulary/word-shapes";

/** In UTF-16 units: enough to reach back to the word before. */
const REACH = 40;

/**
 * What "add to the word list" writes for a finding, given all findings of its document. An entry with capitals makes
 * every other case of the word an error, so it keeps them only where they belong to the word.
 */
export function wordEntry(finding: Finding, findings: readonly Finding[]): string {
  const word = bare(finding.word);
  // Allowing a whole name keeps its misspelled part an error in prose and in other names.
  if (finding.identifier !== undefined) return finding.identifier === word ? word.toLowerCase() : finding.identifier;
  const lowerCase = word.toLowerCase();
  const uses = [finding, ...findings].filter((use) => bare(use.word).toLowerCase() === lowerCase);
  // A finding of the kind `consistency` has the word's other spelling as its fix.
  const fixes = (finding.detection.fixes ?? []).map(({ text }) => bare(text));
  const spellings = [...uses.map((use) => bare(use.word)), ...fixes.filter((fix) => fix.toLowerCase() === lowerCase)];
  const allowsAll = spellings.every((spelling) => spelling === word || spelling === word.toUpperCase());
  const ownsCapitals = uses.some((use) => bare(use.word) === word && !hasCapitalsOfItsPlace(use));
  return allowsAll && ownsCapitals ? word : lowerCase;
}

/** An entry allows its own possessive. */
function bare(word: string): string {
  return withoutPossessive(plain(word));
}

/** Whether any word would have these capitals here: at the start of a sentence, in a heading, or among all capitals. */
function hasCapitalsOfItsPlace({ word, paragraph: { text, role }, detection: { start } }: Finding): boolean {
  if (isUpper(text) && text.length > word.length) return true;
  const before = text.slice(Math.max(0, start - REACH), start);
  const startsSentence = /(?:^|[.!?:…]|["“‘]$)[^\p{L}]*$/u.test(before);
  return isTitle(word) && (startsSentence || role === "heading");
}
