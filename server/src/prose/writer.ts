import type { Span } from "../text/span";
import { PLACEHOLDER } from "../text/words";
import { type Directive, readDirectives } from "./directives";
import { mask, type Passage, type Piece, type PieceKind } from "./passage";
import { findTechnicalTokens } from "./tokens";

/** White space that is not one plain space between words, and the characters that print as nothing. */
const IRREGULAR = /(?:^\s|[^\S ]|[\u00ad\u200b\u2060]| (?=[\s\u00ad\u200b\u2060]))[\s\u00ad\u200b\u2060]*/g;

/** Collects what a format's reader finds in one block. It takes offsets in the source, in order. */
export class Writer {
  readonly passages: Passage[] = [];
  readonly code: string[] = [];
  readonly directives: Directive[] = [];
  readonly labels: Span[] = [];
  /** Whether the text that follows stands in a block quotation. */
  quoted = false;
  /** The last character of the open paragraph; empty if none is open. */
  last = "";
  /** The text of each piece. */
  private written: string[] = [];
  private length = 0;
  private pieces: Piece[] = [];

  constructor(
    private readonly source: string,
    private readonly blockStart: number,
  ) {}

  /** The text of the open paragraph so far. */
  get open(): string {
    return this.written.join("");
  }

  text(start: number, end: number): void {
    if (start >= end) return;
    const text = this.source.slice(start, end);
    let done = 0;
    IRREGULAR.lastIndex = 0;
    for (let match = IRREGULAR.exec(text); match; match = IRREGULAR.exec(text)) {
      if (match.index > done) this.add("literal", text.slice(done, match.index), start + done, start + match.index);
      done = IRREGULAR.lastIndex;
      if (/[^\S\ufeff]/.test(match[0])) this.blank(start + match.index, start + done);
    }
    if (done < text.length) this.add("literal", text.slice(done), start + done, end);
  }

  /** Source that reads as other characters: an accent command, an entity, an escape. */
  symbol(text: string, start: number, end: number): void {
    if (text.trim() === "") this.space(start, end);
    else this.add(text.length === 1 ? "symbol" : "markup", text, start, end);
  }

  /** White space, or a mark that goes with it, which a fix may take out. */
  blank(start: number, end: number): void {
    this.addSpace("blank", start, end);
  }

  /** Markup that keeps words apart. */
  space(start: number, end: number): void {
    this.addSpace("markup", start, end);
  }

  placeholder(start: number, end: number): void {
    this.add("markup", PLACEHOLDER, start, end);
  }

  /** Markup that closes a run of text, such as emphasis, ends at this offset. */
  closer(end: number): void {
    if (this.last) this.add("closer", "", end, end);
  }

  /** Text in brackets that may also be the name under which a link is defined. */
  label(start: number, end: number): void {
    this.labels.push({ start: start - this.blockStart, end: end - this.blockStart });
  }

  comment(start: number, end: number): void {
    const span = { start: start - this.blockStart, end: end - this.blockStart };
    for (const directive of readDirectives(this.source.slice(start, end), span)) this.directives.push(directive);
  }

  /** Ends the open paragraph. One without a word is dropped. */
  break(doublesApostrophes = false): void {
    if (!this.last) return;
    const text = this.open.trimEnd();
    const passage = { text, pieces: this.pieces, quoted: this.quoted, doublesApostrophes };
    const masked = mask(passage, findTechnicalTokens(text));
    if (/\p{L}/u.test(masked.text)) this.passages.push(masked);
    this.start([], [], "");
  }

  /** Writes paragraphs of their own, such as a footnote's, and then goes on with the open one. */
  aside(write: () => void): void {
    const { written, pieces, last } = this;
    this.start([], [], "");
    write();
    this.break();
    this.start(written, pieces, last);
  }

  private start(written: string[], pieces: Piece[], last: string): void {
    this.written = written;
    this.pieces = pieces;
    this.last = last;
    const piece = pieces.at(-1);
    this.length = piece ? piece.at + piece.length : 0;
  }

  private addSpace(kind: PieceKind, start: number, end: number): void {
    if (this.last) this.add(kind, this.last === " " ? "" : " ", start, end);
  }

  private add(kind: PieceKind, text: string, start: number, end: number): void {
    const { blockStart } = this;
    if (kind === "literal" && this.last === " " && /^[.,;:!?)](?![\w.])/.test(text))
      this.dropSpaceBeforeMarkup(start - blockStart);
    this.pieces.push({
      kind,
      at: this.length,
      length: text.length,
      start: start - blockStart,
      end: end - blockStart,
    });
    this.written.push(text);
    this.length += text.length;
    this.last = text.at(-1) ?? this.last;
  }

  /** In "word \index{x}, next" the space is the markup's, and no misplaced one. */
  private dropSpaceBeforeMarkup(punctuation: number): void {
    const { pieces, written } = this;
    const index = pieces.findLastIndex((piece) => piece.length > 0);
    const piece = pieces[index];
    if (piece.kind !== "markup" && piece.end === punctuation) return;
    pieces.length = written.length = index + 1;
    pieces[index] = { ...piece, length: piece.length - 1, end: piece.kind === "literal" ? piece.end - 1 : piece.start };
    written[index] = written[index].slice(0, -1);
    this.length--;
  }
}
