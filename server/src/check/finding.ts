import type { Paragraph } from "../prose/paragraph";
import type { Doubt, Sensitivity } from "../spelling/speller";
import type { Edit, Span } from "../text/span";

export type Kind = Doubt["kind"] | "repeated" | "dialect";

/** From the one that reports least to the one that reports most. */
export const SENSITIVITIES = ["low", "normal", "high"] as const satisfies readonly Sensitivity[];

/** What a model or a rule holds against a span of a paragraph's text, before policy has had its say. */
export interface Suspicion extends Span {
  readonly kind: Kind;
  readonly confidence: number;
  /** The correction, where a rule or a term of the project gives one without a model. */
  readonly replacement?: string;
  /** Replaces the usual message of its kind. */
  readonly message?: string;
}

/** Something to underline. Its span is in the source. */
export interface Finding extends Span {
  readonly kind: Kind;
  /** The source text of the span, markup included. */
  readonly text: string;
  /** The same as a reader sees it: what a word list would hold. */
  readonly word: string;
  readonly confidence: number;
  readonly message: string;
  /** The lowest sensitivity that reports it. */
  readonly sensitivity: Sensitivity;
  readonly paragraph: Paragraph;
  /** Its span is in the paragraph's text. */
  readonly suspicion: Suspicion;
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

export function describe({ kind, message }: Suspicion, word: string): string {
  if (message) return message;
  if (kind === "context") return `"${word}" may be the wrong word here`;
  if (kind === "whitespace") return `A space may be missing or misplaced in "${word}"`;
  return `"${word}" looks misspelled`;
}
