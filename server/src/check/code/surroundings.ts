// What the rest of its line says about a run of letters that the lists call a misspelling.

import { isForeign } from "../../spelling/language";
import { splitWords } from "../../text/words";
import type { WordFacts } from "../vocabulary/word-facts";
import { SHORTEST_IN_A_NAME } from "./misspellings";

export interface WordInLine {
  readonly before: string;
  readonly word: string;
  readonly after: string;
}

/** A letter with an accent, also as an escape or an entity. Bytes in another encoding are read as U+FFFD. */
const ACCENT = String.raw`(?:[\u00C0-\u024F\u0300-\u036F\uFFFD]|\\u0[0-3][C-Fc-f0-9]\w|\\x[c-fC-F]\w|&\w(?:acute|grave|uml|circ|tilde|cedil);)`;
const [ACCENT_BEFORE, ACCENT_AFTER] = [new RegExp(`${ACCENT}$`), new RegExp(`^${ACCENT}`)];
const ADDRESS =
  /:\\?\/\\?\/|%[2-7][\dA-F].*%[2-7][\dA-F]|^www\.|^data:|\w@[\w-]+\.[a-z]{2}|\w\.(?:com|org|net|io|dev|edu|gov)(?:\/|\W*$)/;
const ENDS_AN_ADDRESS = /[\s"'`<>()[\]]/;
const ENDS_A_HASH = /[^A-Za-z0-9+/]/;
/** Random letters and digits change between kinds about every second character, and a name every fifth or so. */
const RANDOM = { shortest: 12, meanRun: 3.3 };

/** Whether the letters are a piece of something else: a longer word, an escape, an address, a hash or base64. */
export function isNoWord({ before, word, after }: WordInLine, { knows }: WordFacts): boolean {
  if (ACCENT_BEFORE.test(before.slice(-10)) || ACCENT_AFTER.test(after)) return true;
  if (/^(?:\\?'|''|’)t\b/.test(after) || (/%$/.test(before) && knows(word.slice(1)))) return true;
  // In a man page, "\fI" and "\fB" change the font.
  if (before.endsWith("\\f") && knows(word.slice(1))) return true;
  // POSIX dictates this name to every program that writes a file.
  if (`${before.slice(-2)}${word}` === "O_WRONLY") return true;
  // In "\require" and "C:\temp", the letter after the backslash is no escape.
  if (/\\[nrt]$/.test(before) && knows(before.slice(-1) + word)) return true;
  if (before.endsWith("\\") && knows(word.slice(1))) return true;
  const upTo = (stop: RegExp) => `${before.split(stop).at(-1)}${word}${after.split(stop, 1)[0]}`;
  return ADDRESS.test(upTo(ENDS_AN_ADDRESS)) || isRandom(upTo(ENDS_A_HASH));
}

function isRandom(token: string): boolean {
  if (token.length < RANDOM.shortest) return false;
  const runs = token.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = token.match(/\d+(?=[A-Za-z])/g) ?? [];
  return (numbers.length > 1 || token.length >= 2 * RANDOM.shortest) && token.length / runs.length < RANDOM.meanRun;
}

/** Whether the word is the start of a longer one, with a pattern for its endings: "propert(?:y|ies)", "terminat*". */
export function isStem({ after }: WordInLine): boolean {
  return /^(?:[*|]|\[[a-z]{2,}\]|\((?:\?:)?[a-z]*\||\\w|\.[*+]|[a-z]?\?\W)/.test(after);
}

/** Whether the word stands alone between spaces, among English words. */
export function isInSentence({ before, word, after }: WordInLine, { clues, knows }: WordFacts): boolean {
  if (/.[A-Z]/.test(word) || !/(?:^|[\s"(])$/.test(before) || !/^(?:$|[\s"]|[.,;:!?)](?:$|[\s"]))/.test(after))
    return false;
  const left = /(?:^|[\s"'])((?:[A-Za-z]+,? ){1,3})$/.exec(before.slice(-60))?.[1].match(/\w+/g) ?? [];
  const right = /^,?((?: [A-Za-z]+\b(?![(=_])){1,3})/.exec(after)?.[1].match(/\w+/g) ?? [];
  const neighbours = [...left, ...right];
  const isEnglish = neighbours.some((one) => clues.languageClue(one) === "function") || neighbours.every(knows);
  if (word.length < SHORTEST_IN_A_NAME ? neighbours.length < 3 || !isEnglish : neighbours.length === 0) return false;
  return [left.at(-1), right[0]].some((one) => one !== undefined && knows(one));
}

/** Whether the string or comment around the word is in another language. */
export function isInForeignText({ before, word, after }: WordInLine, wordFacts: WordFacts): boolean {
  const stop = /["<>=]|\/\/|#/;
  const tokens = `${before.split(stop).at(-1)} ${after.split(stop, 1)[0]}`.split(/\s+/);
  // An identifier says nothing of the language, and neither do the English terms in a text of another script.
  const words = tokens.flatMap(
    (token) => /^['(¿¡]?(\p{Script=Latin}[\p{Ll}\p{M}'’]*)[.,;:!?')]*$/u.exec(token)?.[1] ?? [],
  );
  const isOwnWord = !/\w$/.test(before) && !/^\w/.test(after);
  if (!isOwnWord) return false;
  const clues = words.map(wordFacts.clues.languageClue);
  const count = (...kinds: string[]) => clues.filter((clue) => kinds.includes(clue)).length;
  if (count("foreign") > 0 && count("foreign", "unknown") > count("english", "function")) return true;
  return isForeign(wordFacts.languageOf(splitWords(`${words.join(" ")} ${word}`)));
}
