import type { Dictionary } from "../../spelling/dictionary";
import { guessLanguage, type LanguageGuess } from "../../spelling/language";
import type { Word } from "../../text/words";
import { memoize } from "../cache/memo";
import { Dialects } from "../vocabulary/dialects";
import { typosOf } from "./near-words";
import { TermFinder } from "./terms";
import { FUNCTION_WORDS, identifierParts, stems } from "./word-shapes";

/** A dictionary word that the training text holds less often than this is too rare to be what a typo was meant as. */
const COUNT_OF_A_COMMON_WORD = 5;
/** "ofthe", "inthis" and their like. */
const RUN_TOGETHER = new Set([...FUNCTION_WORDS].flatMap((first) => ["the", "this"].map((second) => first + second)));

/** What the dictionary implies, remembered by word so that all documents share the work. */
export class WordFacts {
  readonly terms: TermFinder;
  readonly dialects: Dialects;
  /** The dictionary's answer, for the steps that ask about every word. */
  readonly knows: (word: string) => boolean;
  /** Whether a lower-case word is a common misspelling, or the plural or possessive of one. */
  readonly isMisspelling: (word: string) => boolean;
  /** Whether one typo or one lost space makes this lower-case word out of common ones. */
  readonly looksLikeTypo: (word: string) => boolean;
  /** For a lower-case word that dialects spell differently: the letters before the difference, and whose spelling it is. */
  readonly dialectChoice: (word: string) => { stem: string; way: "us" | "au" } | undefined;
  /** The dictionary's clues to a text's language, remembered by word. */
  readonly clues: Pick<Dictionary, "languageClue" | "englishShare">;

  constructor(readonly dictionary: Dictionary) {
    this.clues = {
      languageClue: memoize((word) => dictionary.languageClue(word)),
      englishShare: (letters) => dictionary.englishShare(letters),
    };
    this.knows = memoize((word) => dictionary.knows(word));
    this.terms = new TermFinder(dictionary);
    this.dialects = new Dialects(dictionary);
    // Australian stands for British here, since it alone rejects "-ize".
    this.dialectChoice = memoize((word) => {
      const american = this.dialects.respell(word, "us");
      const other = american ?? this.dialects.respell(word, "au");
      if (!other) return undefined;
      const length = [...word].findIndex((letter, at) => letter !== other[at]);
      return {
        stem: length < 0 ? word : length < 3 ? (american ?? word) : word.slice(0, length),
        way: american ? "au" : "us",
      };
    });
    this.isMisspelling = memoize(
      (word) => RUN_TOGETHER.has(word) || stems(word).some((stem) => dictionary.isMisspelling(stem)),
    );
    const isCommon = (word: string) => dictionary.count(word) >= COUNT_OF_A_COMMON_WORD && dictionary.knows(word);
    this.looksLikeTypo = memoize((word) => {
      for (const other of typosOf(word)) if (isCommon(other)) return true;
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

  languageOf(words: readonly Word[]): LanguageGuess {
    return guessLanguage(this.clues, words);
  }
}
