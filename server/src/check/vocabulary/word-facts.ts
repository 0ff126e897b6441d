import type { Dictionary } from "../../spelling/dictionary";
import { isSpelled, type Word } from "../../text/words";
import { memoize } from "../cache/memo";
import { Dialects } from "../vocabulary/dialects";
import { FUNCTION_WORDS, identifierParts, stems } from "./forms";
import { slipsOf } from "./near-words";
import { TermFinder } from "./terms";

/** A dictionary word that the training text holds less often than this is too rare to be what a typo was meant as. */
const COUNT_OF_A_COMMON_WORD = 5;
const FEWEST_WORDS_TO_TELL_A_LANGUAGE = 5;
const ENGLISH_ALONE = /^(?:the|and|that|with|this|you|from|which)$/;
/** "ofthe", "inthis" and their like. */
const RUN_TOGETHER = new Set([...FUNCTION_WORDS].flatMap((first) => ["the", "this"].map((second) => first + second)));

/** What the dictionary implies, remembered by word so that all documents share the work. */
export class WordFacts {
  readonly terms: TermFinder;
  readonly dialects: Dialects;
  /** Whether a lower-case word is a common misspelling, or the plural or possessive of one. */
  readonly isMisspelling: (word: string) => boolean;
  /** Whether one slip or one lost space makes this lower-case word out of common ones. */
  readonly looksLikeSlip: (word: string) => boolean;

  constructor(readonly dictionary: Dictionary) {
    this.terms = new TermFinder(dictionary);
    this.dialects = new Dialects(dictionary);
    this.isMisspelling = memoize(
      (word) => RUN_TOGETHER.has(word) || stems(word).some((stem) => dictionary.isMisspelling(stem)),
    );
    const isCommon = (word: string) => dictionary.count(word) >= COUNT_OF_A_COMMON_WORD && dictionary.knows(word);
    this.looksLikeSlip = memoize((word) => {
      for (const other of slipsOf(word)) if (isCommon(other)) return true;
      for (const small of FUNCTION_WORDS) {
        if (word.startsWith(small) && isCommon(word.slice(small.length))) return true;
        if (word.endsWith(small) && isCommon(word.slice(0, -small.length))) return true;
      }
      return false;
    });
  }

  /** Whether it is words in camel case, as in "getProperty". After a word such as "the", a lost space is likelier. */
  isIdentifier(word: string): boolean {
    const parts = identifierParts(word);
    if (parts.length < 2 || parts.join("") !== word || FUNCTION_WORDS.has(parts[0].toLowerCase())) return false;
    return parts.every((part) => part.length > 1 && this.dictionary.knows(part));
  }

  /** Whether a paragraph is one that the rules apply to and that terms are learned from. */
  isEnglish(words: readonly Word[]): boolean {
    const lower = words.filter(({ text }) => text === text.toLowerCase() && isSpelled(text));
    if (lower.length < FEWEST_WORDS_TO_TELL_A_LANGUAGE) return true;
    const unknown = lower.filter(({ text }) => this.terms.termOf(text)).length;
    return unknown < lower.length / 3 || lower.some(({ text }) => ENGLISH_ALONE.test(text));
  }
}
