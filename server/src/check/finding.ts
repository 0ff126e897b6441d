import type { Paragraph } from "../prose/paragraph";
import type { Detection, Sensitivity } from "../spelling/speller";
import type { Edit, Span } from "../text/span";
import type { Kind } from "./kinds";

/** From the one that reports least to the one that reports most. */
export const SENSITIVITIES = ["low", "normal", "high"] as const satisfies readonly Sensitivity[];

/** Something to underline. Its span is in the source. */
export interface Finding extends Span {
  readonly kind: Kind;
  /** The source text of the span, markup included. */
  readonly text: string;
  /** The same as a reader sees it: what a word list would hold. */
  readonly word: string;
  /** For a finding in code: the identifier, or the name of a file or folder, that the word is or is a part of. */
  readonly identifier?: string;
  readonly confidence: number;
  readonly message: string;
  /** The lowest sensitivity that reports it. */
  readonly sensitivity: Sensitivity;
  readonly paragraph: Paragraph;
  /** What the detector or a rule found. Its span is in the paragraph's text. */
  readonly detection: Detection<Kind>;
}

/** One way to mend a finding. */
export interface Fix {
  /** What the finding's word becomes. */
  readonly text: string;
  /** The estimated chance that this is what was meant, given that the finding is right. */
  readonly probability: number;
  /** In the source. Empty where the change cannot be made without harm to markup. */
  readonly edits: readonly Edit[];
}

export function isReportedAt(finding: Pick<Finding, "sensitivity">, sensitivity: Sensitivity): boolean {
  return SENSITIVITIES.indexOf(finding.sensitivity) <= SENSITIVITIES.indexOf(sensitivity);
}

/** A finding with the change that is to be made to it. */
export interface ChosenFix {
  readonly finding: Finding;
  readonly fix: Pick<Fix, "text" | "edits">;
}
