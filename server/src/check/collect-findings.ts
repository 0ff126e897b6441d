import type { Paragraph } from "../prose/paragraph";
import type { Finding } from "./finding";
import type { IgnoredPatterns } from "./ignored-patterns";
import { type IgnoredPlaces, PlaceMatcher } from "./ignored-places";
import { KINDS } from "./kinds";
import { LIMITS, longParagraph, type Notice, tooManyFindings } from "./limits";
import type { ParagraphAnalysis } from "./paragraph-analysis";
import type { RuleDetection } from "./rules/rule";

/** How many paragraphs after its own a rule may look at. */
const FOLLOWING = 3;

/** The part of the policy that goes by a finding's place in its file. */
export interface Ignoring {
  readonly ignored?: IgnoredPlaces;
  readonly patterns?: IgnoredPatterns;
}

/** Places what the policy reports of each paragraph in the source, and notes the limits that were met. */
export function collectFindings(
  source: string,
  paragraphs: readonly Paragraph[],
  analyses: readonly (ParagraphAnalysis | undefined)[],
  filter: {
    reported(analysis: ParagraphAnalysis, paragraph: Paragraph): readonly Pick<Finding, "detection" | "sensitivity">[];
  },
  { ignored, patterns }: Ignoring,
) {
  const findings: Finding[] = [];
  const notices: Notice[] = [];
  const places = ignored && new PlaceMatcher(ignored, source, paragraphs);
  let isInMatch: ReturnType<IgnoredPatterns["matcher"]> | undefined;
  for (let index = 0; index < paragraphs.length; index++) {
    const paragraph = paragraphs[index] as Paragraph;
    const analysis = analyses[index];
    if (analysis?.isTooLong) notices.push(longParagraph(paragraph.span.start));
    if (!analysis?.detections) continue;
    for (const { detection, sensitivity } of filter.reported(analysis, paragraph)) {
      const { holdsIn }: RuleDetection = detection;
      const following = paragraphs.slice(index + 1, index + 1 + FOLLOWING);
      if (holdsIn && !holdsIn({ source, paragraph, preceding: paragraphs[index - 1], following })) continue;
      const { start, end } = paragraph.sourceSpan(detection);
      const word = analysis.text.slice(detection.start, detection.end);
      const { kind, confidence } = detection;
      const [text, message] = [source.slice(start, end), detection.message ?? KINDS[kind].message(word)];
      const finding = { start, end, kind, text, word, confidence, message, sensitivity, paragraph, detection };
      isInMatch ??= patterns?.matcher(source);
      if (!isInMatch?.(finding) && !places?.ignores(finding)) findings.push(finding);
    }
    if (findings.length > LIMITS.findingsPerFile) break;
  }
  for (const pattern of (findings.length > 0 && patterns?.givenUp) || []) {
    notices.push({ offset: 0, message: `an ignored pattern is too slow, and has no effect: ${pattern}` });
  }
  // A footnote is a paragraph of its own inside another.
  findings.sort((a, b) => a.start - b.start);
  const [firstLeftOut] = findings.splice(LIMITS.findingsPerFile);
  if (firstLeftOut) notices.push(tooManyFindings(firstLeftOut.start));
  return { findings, notices };
}
