// Joins the pieces that a grammar found into comments, and takes the marks off the start and end of their lines.

import type { Span } from "../../text/span";
import type { CommentPiece } from "./line-tokens";

/** A line of a comment, without its marks and the white space around it. */
export interface CommentLine extends Span {
  readonly text: string;
  /** In columns, from the comment's least indented line. */
  readonly indent: number;
}

/** A block comment, a docstring, or line comments that follow each other. */
export interface SourceComment extends Span {
  /** As written: "//", "/**", "#'", '"""'. */
  readonly opener: string;
  readonly lines: readonly CommentLine[];
}

const OPENER = /^(?:\/\*(?:\*(?!\/))*[!<]?|\/\/+[!<]*|#!|#+['*:|]?|--+|=begin|[rRuU]?(?:"""|'''|"|'))/;
const STAR = /^\*+(?=\s|$)/;

interface Draft {
  opener: string;
  closer: string | undefined;
  first: CommentPiece;
  last: CommentPiece;
  lines: CommentLine[];
}

function closerOf(opener: string): string | undefined {
  if (opener.startsWith("/*")) return "*/";
  return opener === "=begin" ? "=end" : /^[rRuU]?(["']+)$/.exec(opener)?.[1];
}

const column = ({ start, lineStart }: CommentPiece) => start - lineStart;
const width = (space: string) => space.replaceAll("\t", "    ").length;

export function joinPieces(source: string, pieces: readonly CommentPiece[]): SourceComment[] {
  const drafts: Draft[] = [];
  let isOpen = false;
  for (const piece of pieces) {
    const text = source.slice(piece.start, piece.end);
    let draft = drafts.at(-1);
    const below = draft && source.indexOf("\n", draft.last.end) + 1 === piece.lineStart && !piece.afterCode;
    let leader: string;
    let margin = 0;
    if (draft && below && isOpen) {
      leader = draft.closer === "*/" ? (STAR.exec(text)?.[0] ?? "") : "";
      if (!leader) margin = width(source.slice(piece.lineStart, piece.start));
    } else {
      leader = OPENER.exec(text)?.[0] ?? "";
      // A comment that stands behind code goes on in the next line only if that line's comment starts in the same column.
      const goesOn =
        draft && below && draft.opener === leader && (!draft.first.afterCode || column(draft.last) === column(piece));
      if (!draft || !goesOn || (draft.closer && leader !== "/*")) {
        draft = { opener: leader, closer: closerOf(leader), first: piece, last: piece, lines: [] };
        drafts.push(draft);
      }
    }
    const { closer } = draft;
    const rest = text.slice(leader.length);
    isOpen = closer !== undefined && !rest.endsWith(closer);
    const inner = closer && !isOpen ? rest.slice(0, -closer.length) : rest;
    const content = withoutBorder(inner.trim());
    const space = inner.slice(0, inner.length - inner.trimStart().length);
    const start = piece.start + leader.length + space.length;
    draft.lines.push({ start, end: start + content.length, text: content, indent: margin + width(space) });
    draft.last = piece;
  }
  return drafts.map((draft) => ({
    start: draft.first.start,
    end: draft.last.end,
    opener: draft.opener,
    lines: dedented(draft, source),
  }));
}

/** Takes off the stars or hashes that end a line of a box, or that stand before the end of a block comment. */
function withoutBorder(text: string): string {
  let end = text.length;
  while (end > 0 && "*#".includes(text[end - 1])) end--;
  return end === 0 || /\s/.test(text[end - 1]) ? text.slice(0, end).trimEnd() : text;
}

function dedented({ lines, closer, first }: Draft, source: string): CommentLine[] {
  // The line with the opening delimiter has no indentation of its own.
  const measured = lines.slice(closer ? 1 : 0).filter(({ text }) => text);
  let least = measured.reduce((least, { indent }) => Math.min(least, indent), Infinity);
  if (first.isDocstring && lines[0].text.endsWith(":")) least = width(source.slice(first.lineStart, first.start));
  return lines.map((line, index) => ({
    ...line,
    indent: closer && index === 0 ? 0 : Math.max(0, line.indent - least),
  }));
}
