import type { Span } from "../text/span";

export type Sensitivity = "low" | "normal" | "high";

/** "repeated" is the detector's opinion of a doubled word, for the rule that reports those. */
export type DetectorKind = "nonword" | "context" | "whitespace" | "grammar" | "repeated";

/** A span of a paragraph that may be an error. A word typed in pieces is one detection that covers them all. */
export interface Detection<Kind extends string = DetectorKind> extends Span {
  readonly kind: Kind;
  /** The estimated chance that it is an error, in a real document. */
  readonly confidence: number;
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

export function isSpelling({ kind }: Detection): boolean {
  return kind !== "grammar" && kind !== "repeated";
}

/** A span to find replacements for. */
export interface WrongSpan extends Span {
  /** Whether it is spelled rightly, and only the other forms of its word are wanted. */
  readonly isForm?: boolean;
}

/** A replacement for a detection's whole span, in the case and with the apostrophes that belong there. */
export interface Suggestion {
  readonly text: string;
  /** The estimated chance that this is what was meant, given that the span is wrong. */
  readonly probability: number;
}

export const MOST_SUGGESTIONS = 5;

/** How a call is queued, where calls are queued. */
export interface Job {
  readonly priority?: "edit" | "suggestion" | "background";
  readonly signal?: AbortSignal;
}

export interface DetectionJob extends Job {
  /** Passes the screen by, where the models have one, so that the detector reads every sentence. */
  readonly unscreened?: boolean;
}

/** The three models. Every answer depends on the arguments alone, so callers may cache it by them. */
export interface Speller {
  /** The detections that any sensitivity could report, in order. Those of spelling do not overlap each other. */
  detect(paragraph: string, job?: DetectionJob): Promise<Detection[]>;
  /** Up to five suggestions for each span, best first. `beam` is the decoder's beam width; 1 is greedy. */
  suggest(
    paragraph: string,
    spans: readonly WrongSpan[],
    job?: Job & { readonly beam?: number },
  ): Promise<Suggestion[][]>;
  /** The paragraph with single spaces put in or taken out. Runs of spaces and other white space stay. */
  repair(paragraph: string, job?: Job): Promise<string>;
}
