export type DictionaryDialect = "us" | "gb" | "ca";

/** What is known of single words without running a model. Words are given in their plain form. */
export interface Dictionary {
  /** Whether a spelling dictionary of any dialect holds the word, in this case or in one that this case may stand for. */
  knows(word: string): boolean;
  /** How often the training text holds the word, in any case. */
  count(word: string): number;
  /** Whether people are known to write this for another word, and it is no word itself. */
  isMisspelling(word: string): boolean;
  /** The dialects whose dictionary holds the word. */
  dialects(word: string): DictionaryDialect[];
}
