import type { Doubt } from "../spelling/speller";
import { splitWords, type Word } from "../text/words";
import type { DialectSetting } from "./dialect";
import type { Suspicion } from "./finding";
import type { Language } from "./language";
import { LIMITS } from "./limits";
import { findRepeats } from "./repeated";
import type { Use } from "./terms";

/** All that follows from a paragraph's text alone, kept for as long as a document holds that text. */
export class Reading {
  /** Undefined until the detector has answered. */
  doubts?: readonly Doubt[];
  /** Whether it came of an edit, and so goes first even if the check that followed the edit was cancelled. */
  isEdited = false;
  readonly isTooLong: boolean;
  readonly uses: readonly Use[];
  /** The words that are terms, each of which may be a near-miss of another. */
  readonly terms: readonly Word[];
  private readonly english: boolean;
  private readonly repeats: readonly Suspicion[];
  private ruled?: { dialect: DialectSetting; suspicions: readonly Suspicion[] };

  constructor(
    readonly text: string,
    private readonly language: Language,
  ) {
    this.isTooLong = text.length > LIMITS.paragraphLength;
    if (this.isTooLong) this.doubts = [];
    const words = this.isTooLong ? [] : splitWords(text);
    this.english = language.isEnglish(words);
    this.uses = this.english ? language.terms.inProse(words) : [];
    this.terms = this.english ? words.filter((word) => language.terms.termOf(word.text)) : [];
    this.repeats = this.english ? findRepeats(text, words) : [];
  }

  /** What the two rules find. */
  byRules(dialect: DialectSetting): readonly Suspicion[] {
    if (dialect === "any" || !this.english || this.isTooLong) return this.repeats;
    if (this.ruled?.dialect !== dialect) {
      const foreign = this.language.dialects.find(splitWords(this.text), dialect);
      this.ruled = { dialect, suspicions: [...this.repeats, ...foreign] };
    }
    return this.ruled.suspicions;
  }
}
