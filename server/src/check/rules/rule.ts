import type { Detection } from "../../spelling/speller";
import type { Word } from "../../text/words";
import type { DialectSetting, Dialects } from "../vocabulary/dialects";

/** One paragraph of English, and what a rule may know besides. */
export interface RuleInput {
  readonly text: string;
  readonly words: readonly Word[];
  readonly dialect: DialectSetting;
  readonly dialects: Dialects;
}

/** Finds one kind of error without a model. Spans are in the paragraph's text. */
export type Rule = (input: RuleInput) => Omit<Detection, "kind">[];
