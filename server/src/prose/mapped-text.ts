import type { Edit, Span } from "../text/span";
import { PLACEHOLDER } from "../text/words";
import type { ParagraphRole } from "./paragraph";

/**
 * How a stretch of source became text.
 * - literal: unit for unit.
 * - symbol: one character for all of it (an accent, an entity), which a fix may replace.
 * - blank: white space, as one space or, after another space, as nothing.
 * - markup: a placeholder, or a space that markup makes. No fix may touch it.
 * - closer: nothing; markup that ends here, so that a new space goes after it.
 */
export type SegmentKind = "literal" | "symbol" | "blank" | "markup" | "closer";

/** `start` and `end` count from the start of the block, so a segment stays true when its block moves. */
export interface Segment extends Span {
  readonly kind: SegmentKind;
  /** Where it stands in the paragraph's text. */
  readonly at: number;
  readonly length: number;
}

/** A paragraph's text and the segments it was made of, in order. */
export interface MappedText {
  readonly text: string;
  readonly segments: readonly Segment[];
  readonly quoted: boolean;
  readonly role: ParagraphRole;
  readonly adaptEdits?: EditAdapter;
}

/**
 * Fits a fix to the markup around its paragraph, by escaping it or adding edits; undefined refuses it. Offsets count
 * from the start of `block`.
 */
export type EditAdapter = (edits: Edit[], block: string) => Edit[] | undefined;

/** The first index that passes a test which all later ones pass too; `count` if none does. */
export function firstIndex(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the segment that holds the character at an offset of the text. */
export function segmentIndex({ segments }: MappedText, offset: number): number {
  return firstIndex(segments.length - 1, (index) => segments[index].at + segments[index].length > offset);
}

/** The source of one character; for a space, of all the white space that it stands for. */
export function characterSpan(mapped: MappedText, offset: number): Span {
  let index = segmentIndex(mapped, offset);
  const segment = mapped.segments[index];
  const literal = segment.kind === "literal";
  const start = literal ? segment.start + offset - segment.at : segment.start;
  let end = literal ? start + 1 : segment.end;
  while (end === mapped.segments[++index]?.start && mapped.segments[index].length === 0) {
    if (mapped.segments[index].kind !== "blank") break;
    end = mapped.segments[index].end;
  }
  return { start, end };
}

export function spanInBlock(mapped: MappedText, { start, end }: Span): Span {
  if (start < end) return { start: characterSpan(mapped, start).start, end: characterSpan(mapped, end - 1).end };
  const point = start > 0 ? characterSpan(mapped, start - 1).end : characterSpan(mapped, 0).start;
  return { start: point, end: point };
}

/** Makes one placeholder of each span of the text. The spans are in order, and neither empty nor overlapping. */
export function mask(mapped: MappedText, spans: readonly Span[]): MappedText {
  if (spans.length === 0) return mapped;
  const segments: Segment[] = [];
  let text = "";
  let index = 0;
  const keep = (from: number, to: number) => {
    for (; index < mapped.segments.length; index++) {
      const segment = mapped.segments[index];
      const first = Math.max(segment.at, from);
      const length = Math.min(segment.at + segment.length, to) - first;
      if (length > 0 || (length === 0 && segment.length === 0)) {
        const { kind } = segment;
        const start = kind === "literal" ? segment.start + first - segment.at : segment.start;
        const end = kind === "literal" ? start + length : segment.end;
        // Spreading the segment would make a far larger and slower object.
        segments.push({ kind, at: text.length + first - from, length, start, end });
      }
      if (segment.at + segment.length > to) break;
    }
    text += mapped.text.slice(from, to);
  };
  let position = 0;
  for (const span of spans) {
    keep(position, span.start);
    const { start, end } = spanInBlock(mapped, span);
    segments.push({ kind: "markup", at: text.length, length: 1, start, end });
    text += PLACEHOLDER;
    position = span.end;
  }
  keep(position, mapped.text.length);
  return { ...mapped, text, segments };
}
