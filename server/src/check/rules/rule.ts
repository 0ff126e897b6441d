import type { Paragraph } from "../../prose/paragraph";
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

/** A paragraph where it stands in its document. */
export interface ParagraphInPlace {
  readonly source: string;
  readonly paragraph: Paragraph;
  readonly preceding?: Paragraph;
  /** The next few. */
  readonly following: readonly Paragraph[];
}

export interface RuleDetection extends Omit<Detection, "kind"> {
  /** For what a paragraph's text cannot tell, such as whether markup made a space. It is asked at each check. */
  readonly holdsIn?: (surroundings: ParagraphInPlace) => boolean;
}

/** Finds one kind of error without running a model. Spans are in the paragraph's text. */
export type Rule = (input: RuleInput) => RuleDetection[];

/** The fixes of an error that has one. */
export function only(text: string): Suggestion[] {
  return [{ text, probability: 1 }];
}
