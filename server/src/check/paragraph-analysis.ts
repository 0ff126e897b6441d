import { isForeign, type LanguageGuess } from "../spelling/language";
import type { Detection, Sensitivity } from "../spelling/speller";
import { splitWords, type Word } from "../text/words";
import { KINDS, type Kind, kindsReportedAt } from "./kinds";
import { LIMITS } from "./limits";
import type { RuleSettings } from "./rules/rule";
import type { TermUse } from "./vocabulary/terms";
import type { WordFacts } from "./vocabulary/word-facts";

const NONE: readonly never[] = [];

/** All that follows from a paragraph's text alone, kept for as long as a document holds that text. */
export class ParagraphAnalysis {
  /** What the detector is sure of, and its doubts. Undefined until it has answered. */
  detections?: readonly Detection[];
  /** What became of the doubts. Undefined until they are reviewed. */
  reviewed?: readonly Detection[];
  /** Whether it came of an edit, and so goes first even if the check that followed the edit was cancelled. */
  isEdited = false;
  readonly isTooLong: boolean;
  readonly language: LanguageGuess;
  readonly uses: readonly TermUse[];
  /** The words that are terms, each of which may be a near-miss of another. */
  readonly terms: readonly Word[];
  private ruled?: { settings: RuleSettings; reviewed?: readonly Detection[]; detections: readonly Detection<Kind>[] };

  constructor(
    readonly text: string,
    wordFacts: WordFacts,
  ) {
    this.isTooLong = text.length > LIMITS.paragraphLength;
    if (this.isTooLong) this.detections = this.reviewed = NONE;
    const words = this.isTooLong ? [] : splitWords(text);
    this.language = wordFacts.languageOf(words);
    const terms = isForeign(this.language) ? NONE : words.filter((word) => wordFacts.terms.termOf(word.text));
    this.terms = terms.length > 0 ? terms : NONE;
    this.uses = terms.length > 0 ? wordFacts.terms.inProse(words) : NONE;
  }

  /** What the detector is sure of, followed by its doubts or, once they are reviewed, by what became of them. */
  byModels(): Detection[] {
    const detections = this.detections ?? NONE;
    const doubts = this.reviewed ?? detections.filter(({ doubt }) => doubt);
    return [...detections.filter(({ doubt }) => !doubt), ...doubts];
  }

  /** What the rules in the table of kinds find. The detector must have answered. An analysis serves one sensitivity. */
  byRules(settings: RuleSettings, sensitivity: Sensitivity): readonly Detection<Kind>[] {
    if (isForeign(this.language) || this.isTooLong) return NONE;
    const { text, reviewed } = this;
    if (this.ruled?.settings !== settings || this.ruled.reviewed !== reviewed) {
      const input = { ...settings, text, words: splitWords(text), detections: this.byModels() };
      const detections = kindsReportedAt(sensitivity).flatMap((kind) =>
        (KINDS[kind].rule?.(input) ?? []).map((found) => ({ ...found, kind })),
      );
      this.ruled = { settings, reviewed, detections: detections.length > 0 ? detections : NONE };
    }
    return this.ruled.detections;
  }
}
