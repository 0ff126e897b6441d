import type { Span } from "../text/span";
import type { Rival } from "./word-logits";

export type Sensitivity = "low" | "normal" | "high";

/** "repeated" is the detector's opinion of a doubled word, for the rule that reports those. */
export type DetectorKind = "nonword" | "context" | "whitespace" | "grammar" | "repeated";

/** A span of a paragraph that may be an error. A word typed in pieces is one detection that covers them all. */
export interface Detection<Kind extends string = DetectorKind> extends Span {
  readonly kind: Kind;
  /** The estimated chance that it is an error, in a real document. */
  readonly confidence: number;
  /** The lowest sensitivity that reports it, where that does not follow from the detector's thresholds. */
  readonly sensitivity?: Sensitivity;
  /** Given while the detector is not sure. Such a detection is only for `review`, and is never shown. */
  readonly doubt?: Doubt;
  /** Its fixes, best first, where they are known without the corrector. */
  readonly fixes?: readonly Suggestion[];
  /** The project's term that it nearly is. That goes before the corrector's suggestions. */
  readonly term?: string;
  /** Whether it is an error only in a whole sentence, and not in a heading or a note. */
  readonly needsSentence?: boolean;
  /** Whether it is about a space beside punctuation. Only `detect` and `correct` report those. */
  readonly isAtPunctuation?: boolean;
  /** Replaces the usual message of its kind. */
  readonly message?: string;
}

/** What the detector knows of a place that it is not sure of. */
export interface Doubt {
  /** The log odds, in a real document, of each error that can occur there. */
  readonly odds: {
    readonly [Error in "spelling" | "form" | "article" | "plural" | "missing" | "needless" | "repeated"]?: number;
  };
  readonly rivals: readonly Rival[];
  /** The small words that are likeliest to be missing before it, given that one is. */
  readonly missing: readonly Suggestion[];
}

export function isSpelling({ kind }: Detection): boolean {
  return kind !== "grammar" && kind !== "repeated";
}

/** A replacement for a detection's whole span, in the case and with the apostrophes that belong there. */
export interface Suggestion {
  readonly text: string;
  /** The estimated chance that this is what was meant, given that the span is wrong. */
  readonly probability: number;
}

export const MOST_SUGGESTIONS = 5;
export const DEFAULT_BEAM = 4;

/** How a call is queued, where calls are queued. */
export interface Job {
  readonly priority?: "edit" | "suggestion" | "background";
  readonly signal?: AbortSignal;
}

export interface DetectionJob extends Job {
  /** "low" keeps no doubts. "high" passes the screen by, and keeps fainter ones. By default "normal". */
  readonly sensitivity?: Sensitivity;
}

export interface ReviewJob extends DetectionJob {
  /** Leaves out the edits that mend grammar. */
  readonly spellingOnly?: boolean;
}

export interface SuggestionJob extends Job {
  /** The width of the decoder's beam; 1 is greedy. */
  readonly beam?: number;
  readonly withoutJudge?: boolean;
}

/** All the models. Every answer depends on the arguments alone, so callers may cache it by them. */
export interface Speller {
  /** What the detector is sure of, and its doubts, in order. Those of spelling do not overlap each other. */
  detect(paragraph: string, job?: DetectionJob): Promise<Detection[]>;
  /**
   * The detections that take the place of the doubts among `detections`, which `detect` gave for the same paragraph and
   * sensitivity. At "high" the judge adds its own.
   */
  review(paragraph: string, detections: readonly Detection[], job?: ReviewJob): Promise<Detection[]>;
  /** Up to five suggestions for each span, best first. */
  suggest(paragraph: string, spans: readonly Span[], job?: SuggestionJob): Promise<Suggestion[][]>;
  /** The paragraph with single spaces put in or taken out. Runs of spaces and other white space stay. */
  repair(paragraph: string, job?: Job): Promise<string>;
}
