import { isForeign, type LanguageGuess } from "../spelling/language";
import type { Detection } from "../spelling/speller";
import { splitWords, type Word } from "../text/words";
import { KINDS, type Kind } from "./kinds";
import { LIMITS } from "./limits";
import type { RuleSettings } from "./rules/rule";
import type { TermUse } from "./vocabulary/terms";
import type { WordFacts } from "./vocabulary/word-facts";

const NONE: readonly never[] = [];

/** All that follows from a paragraph's text alone, kept for as long as a document holds that text. */
export class ParagraphAnalysis {
  /** Undefined until the detector has answered. */
  detections?: readonly Detection[];
  /** Whether it came of an edit, and so goes first even if the check that followed the edit was cancelled. */
  isEdited = false;
  readonly isTooLong: boolean;
  readonly language: LanguageGuess;
  readonly uses: readonly TermUse[];
  /** The words that are terms, each of which may be a near-miss of another. */
  readonly terms: readonly Word[];
  private ruled?: { settings: RuleSettings; detections: readonly Detection<Kind>[] };

  constructor(
    readonly text: string,
    wordFacts: WordFacts,
  ) {
    this.isTooLong = text.length > LIMITS.paragraphLength;
    if (this.isTooLong) this.detections = NONE;
    const words = this.isTooLong ? [] : splitWords(text);
    this.language = wordFacts.languageOf(words);
    const terms = isForeign(this.language) ? NONE : words.filter((word) => wordFacts.terms.termOf(word.text));
    this.terms = terms.length > 0 ? terms : NONE;
    this.uses = terms.length > 0 ? wordFacts.terms.inProse(words) : NONE;
  }

  /** What the rules in the table of kinds find. The detector must have answered. */
  byRules(settings: RuleSettings): readonly Detection<Kind>[] {
    if (isForeign(this.language) || this.isTooLong) return NONE;
    if (this.ruled?.settings !== settings) {
      const input = { ...settings, text: this.text, words: splitWords(this.text), detections: this.detections ?? NONE };
      const detections = (Object.keys(KINDS) as Kind[]).flatMap((kind) =>
        (KINDS[kind].rule?.(input) ?? []).map((found) => ({ ...found, kind })),
      );
      this.ruled = { settings, detections: detections.length > 0 ? detections : NONE };
    }
    return this.ruled.detections;
  }
}
