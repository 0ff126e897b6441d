import type { Span } from "../text/span";
import { PLACEHOLDER } from "../text/words";

/**
 * How a stretch of source became text.
 * - literal: unit for unit.
 * - symbol: one character for all of it (an accent, an entity), which a fix may replace.
 * - blank: white space, as one space or, after another space, as nothing.
 * - markup: a placeholder, or a space that markup makes. No fix may touch it.
 * - closer: nothing; markup that ends here, so that a new space goes after it.
 */
export type PieceKind = "literal" | "symbol" | "blank" | "markup" | "closer";

/** `start` and `end` count from the start of the block, so a piece stays true when its block moves. */
export interface Piece extends Span {
  readonly kind: PieceKind;
  /** Where it stands in the passage's text. */
  readonly at: number;
  readonly length: number;
}

/** A paragraph's text and the pieces it was made of, in order. */
export interface Passage {
  readonly text: string;
  readonly pieces: readonly Piece[];
  readonly quoted: boolean;
  /** Whether it stands in a string in single quotes, where an apostrophe is written twice. */
  readonly doublesApostrophes?: boolean;
}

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

/** The index of the piece that holds the character at an offset of the text. */
export function pieceIndex({ pieces }: Passage, offset: number): number {
  return firstIndex(pieces.length - 1, (index) => pieces[index].at + pieces[index].length > offset);
}

/** The source of one character; for a space, of all the white space that it stands for. */
export function characterSpan(passage: Passage, offset: number): Span {
  let index = pieceIndex(passage, offset);
  const piece = passage.pieces[index];
  const literal = piece.kind === "literal";
  const start = literal ? piece.start + offset - piece.at : piece.start;
  let end = literal ? start + 1 : piece.end;
  while (end === passage.pieces[++index]?.start && passage.pieces[index].length === 0) {
    if (passage.pieces[index].kind !== "blank") break;
    end = passage.pieces[index].end;
  }
  return { start, end };
}

export function spanInBlock(passage: Passage, { start, end }: Span): Span {
  if (start < end) return { start: characterSpan(passage, start).start, end: characterSpan(passage, end - 1).end };
  const point = start > 0 ? characterSpan(passage, start - 1).end : characterSpan(passage, 0).start;
  return { start: point, end: point };
}

/** Makes one placeholder of each span of the text. The spans are in order, and neither empty nor overlapping. */
export function mask(passage: Passage, spans: readonly Span[]): Passage {
  if (spans.length === 0) return passage;
  const pieces: Piece[] = [];
  let text = "";
  let index = 0;
  const keep = (from: number, to: number) => {
    for (; index < passage.pieces.length; index++) {
      const piece = passage.pieces[index];
      const first = Math.max(piece.at, from);
      const length = Math.min(piece.at + piece.length, to) - first;
      if (length > 0 || (length === 0 && piece.length === 0)) {
        const start = piece.start + first - piece.at;
        const source = piece.kind === "literal" && { start, end: start + length };
        pieces.push({ ...piece, ...source, at: text.length + first - from, length });
      }
      if (piece.at + piece.length > to) break;
    }
    text += passage.text.slice(from, to);
  };
  let position = 0;
  for (const span of spans) {
    keep(position, span.start);
    pieces.push({ ...spanInBlock(passage, span), kind: "markup", at: text.length, length: 1 });
    text += PLACEHOLDER;
    position = span.end;
  }
  keep(position, passage.text.length);
  return { ...passage, text, pieces };
}
