import type { Detection, Suggestion } from "../../spelling/speller";
import type { Word } from "../../text/words";
import type { DialectSetting } from "../vocabulary/dialects";
import type { RareSpellings } from "../vocabulary/word-counts";
import type { WordFacts } from "../vocabulary/word-facts";
import type { WordList } from "../vocabulary/word-list";

/** What rules know besides the paragraph. Their results are kept for as long as this object is the same. */
export interface RuleSettings {
  readonly wordFacts: WordFacts;
  readonly dialect: DialectSetting;
  /** The writer's own lists, and other checkers'. */
  readonly allowed?: WordList;
  readonly imported?: WordList;
  readonly rareSpellings: RareSpellings;
}

/** One paragraph of English. */
export interface RuleInput extends RuleSettings {
  readonly text: string;
  readonly words: readonly Word[];
  /** What the detector found in it. */
  readonly detections: readonly Detection[];
}

/** Finds one kind of error without running a model. Spans are in the paragraph's text. */
export type Rule = (input: RuleInput) => Omit<Detection, "kind">[];

/** The fixes of an error that has one. */
export function only(text: string): Suggestion[] {
  return [{ text, probability: 1 }];
}
