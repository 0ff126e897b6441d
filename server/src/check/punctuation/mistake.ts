import type { Span } from "../../text/span";
import { only, type ParagraphInPlace, type RuleDetection } from "../rules/rule";

/**
 * The confidences of this kind. Nine in ten "usual" findings are real in edited documents. "faint" ones are wrong more
 * often, since code and jargon look the same, and are shown only at `high`.
 */
export const CONFIDENCE = { usual: 0.9, faint: 0.4 } as const;

/** A sentence ends with a stop, and perhaps with the brackets and quotation marks that close around it. */
export const SENTENCE_END = /[.!?]["'”’)\]]*$/;

/** One mistake of punctuation. Without `fix`, only the writer can mend it. */
export function mistake(
  { start, end }: Span,
  message: string,
  fix: string | undefined,
  holdsIn: (surroundings: ParagraphInPlace) => boolean,
  confidence: number = CONFIDENCE.usual,
): RuleDetection {
  return { start, end, confidence, message, fixes: fix === undefined ? [] : only(fix), holdsIn };
}

export function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}

/** The source of a span of the paragraph's text. */
export function sourceOf({ source, paragraph }: ParagraphInPlace, span: Span): string {
  const { start, end } = paragraph.sourceSpan(span);
  return source.slice(start, end);
}

/** Whether the source holds these characters as they read, so that no markup has made or hidden a space among them. */
export function isAsTyped(surroundings: ParagraphInPlace, span: Span): boolean {
  return sourceOf(surroundings, span).replace(/\s+/g, " ") === surroundings.paragraph.text.slice(span.start, span.end);
}
