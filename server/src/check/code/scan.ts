// Finds the known misspellings in a text of any syntax.

import type { Span } from "../../text/span";
import type { WordFacts } from "../vocabulary/word-facts";
import { type Misspelling, misspellingsOf } from "./misspellings";
import { isInForeignText, isInSentence, isNoWord, isStem, type WordInLine } from "./surroundings";

/** The words of an identifier end at capitals, digits and underscores. The letter of an escape such as "\n" is no part. */
const PART = /\\[nrt]|[A-Z][a-z]{2,}|[a-z]{3,}|[A-Z]{3,}(?![a-z])/g;
/** In UTF-16 units: how much of its line is looked at on each side of a word, so that a long line costs no more. */
const REACH = 200;
const LONGEST_WORD = 30;

export interface CodeWord extends Span, Misspelling {
  /** The identifier that it is a part of, or the word alone. */
  readonly name: string;
  /** Its line, or a part of a long one. */
  readonly line: Span;
}

export function scan(source: string, wordFacts: WordFacts): CodeWord[] {
  const found: CodeWord[] = [];
  /** Words that the file's code uses on purpose, so that a sentence may be speaking of them. */
  const abbreviations = new Set<string>();
  const lookUp = misspellingsOf(wordFacts.dictionary);
  for (const { 0: word, index: start } of source.matchAll(PART)) {
    const misspelling = word.length <= LONGEST_WORD && lookUp(word);
    if (!misspelling) continue;
    const end = start + word.length;
    const before = source
      .slice(Math.max(0, start - REACH), start)
      .split(/[\r\n]/)
      .at(-1) as string;
    const [after] = source.slice(end, end + REACH).split(/[\r\n]/, 1);
    const around: WordInLine = { before, word, after };
    if (misspelling.needsSentence && !isInSentence(around, wordFacts)) {
      abbreviations.add(word);
      continue;
    }
    if (isStem(around) && misspelling.fixes.some(({ text }) => text.startsWith(word.toLowerCase()))) continue;
    if (isNoWord(around, wordFacts) || isInForeignText(around, wordFacts)) continue;
    const name = `${before
      .replace(/\\[nrt]/g, " ")
      .split(/\W/)
      .at(-1)}${word}${after.split(/\W/, 1)[0]}`;
    found.push({ ...misspelling, start, end, name, line: { start: start - before.length, end: end + after.length } });
  }
  return found.filter(({ name }) => !abbreviations.has(name));
}
