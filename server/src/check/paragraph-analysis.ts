import type { Detection } from "../spelling/speller";
import { splitWords, type Word } from "../text/words";
import { KINDS, type Kind } from "./kinds";
import { LIMITS } from "./limits";
import type { DialectSetting } from "./vocabulary/dialects";
import type { TermUse } from "./vocabulary/terms";
import type { WordFacts } from "./vocabulary/word-facts";

/** All that follows from a paragraph's text alone, kept for as long as a document holds that text. */
export class ParagraphAnalysis {
  /** Undefined until the detector has answered. */
  detections?: readonly Detection[];
  /** Whether it came of an edit, and so goes first even if the check that followed the edit was cancelled. */
  isEdited = false;
  readonly isTooLong: boolean;
  readonly uses: readonly TermUse[];
  /** The words that are terms, each of which may be a near-miss of another. */
  readonly terms: readonly Word[];
  private readonly english: boolean;
  private ruled?: { dialect: DialectSetting; detections: readonly Detection<Kind>[] };

  constructor(
    readonly text: string,
    private readonly wordFacts: WordFacts,
  ) {
    this.isTooLong = text.length > LIMITS.paragraphLength;
    if (this.isTooLong) this.detections = [];
    const words = this.isTooLong ? [] : splitWords(text);
    this.english = wordFacts.isEnglish(words);
    this.uses = this.english ? wordFacts.terms.inProse(words) : [];
    this.terms = this.english ? words.filter((word) => wordFacts.terms.termOf(word.text)) : [];
  }

  /** What the rules in the table of kinds find. */
  byRules(dialect: DialectSetting): readonly Detection<Kind>[] {
    if (!this.english || this.isTooLong) return [];
    if (this.ruled?.dialect !== dialect) {
      const input = { text: this.text, words: splitWords(this.text), dialect, dialects: this.wordFacts.dialects };
      const detections = (Object.keys(KINDS) as Kind[]).flatMap((kind) =>
        (KINDS[kind].rule?.(input) ?? []).map((found) => ({ ...found, kind })),
      );
      this.ruled = { dialect, detections };
    }
    return this.ruled.detections;
  }
}
