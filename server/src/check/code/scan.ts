// Finds the known misspellings in a text of any syntax.

import type { Span } from "../../text/span";
import type { WordFacts } from "../vocabulary/word-facts";
import { type Misspelling, misspellingsIn, SHORTEST_IN_A_NAME } from "./misspellings";
import { isInForeignText, isInSentence, isNoWord, isStem, type WordInLine } from "./surroundings";

/** In UTF-16 units: how much of its line is looked at on each side of a word, so that a long line costs no more. */
const REACH = 200;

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
  for (const { start, end, answer: misspelling } of misspellingsIn(source, wordFacts.dictionary)) {
    const word = source.slice(start, end);
    if (abbreviations.has(word) && word.length < SHORTEST_IN_A_NAME) continue;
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
    const name = nameOf(around);
    found.push({ ...misspelling, start, end, name, line: { start: start - before.length, end: end + after.length } });
  }
  return found.filter(({ name }) => !abbreviations.has(name));
}

function nameOf({ before, word, after }: WordInLine): string {
  const pieces = before.replace(/\\[nrt]/g, " ").split(/\W/);
  return `${pieces.at(-1)}${word}${after.split(/\W/, 1)[0]}`;
}
