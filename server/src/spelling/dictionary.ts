export type DictionaryDialect = "us" | "gb" | "ca";

/** What a word says of its text's language. "function" is one of the commonest English words. */
export type LanguageClue = "foreign" | "unknown" | "none" | "name" | "letter" | "english" | "function";

/** What is known of single words without running a model. Words are given in their plain form. */
export interface Dictionary {
  /** Whether a spelling dictionary of any dialect holds the word, in this case or in one that this case may stand for. */
  knows(word: string): boolean;
  /** How often the training text holds the word, in any case. */
  count(word: string): number;
  /** How many words the training text holds. */
  readonly total: number;
  /** Whether people are known to write this for another word, and it is no word itself. */
  isMisspelling(word: string): boolean;
  /** The words that people wrote this lower-case one for, each with a cost. "" stands for any two that it splits into. */
  listedFixes(word: string): ReadonlyMap<string, number>;
  /** How unlikely it is that a writer types one lower-case word for the other, in the error model's units. */
  typingCost(typed: string, intended: string): number;
  /** The dialects whose dictionary holds the word. */
  dialects(word: string): DictionaryDialect[];
  languageClue(word: string): LanguageClue;
  /** The share of the letters that lie in common English words, wherever the spaces would be. */
  englishShare(letters: string): number;
}
