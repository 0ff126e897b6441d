import type { Span } from "../text/span";
import { PLACEHOLDER } from "../text/words";
import { type Directive, directivesInComment, languageDirective } from "./directives";
import type { LanguageExtent } from "./languages";
import { enforceLimit } from "./limits";
import { type EditAdapter, type MappedText, mask, type Segment, type SegmentKind } from "./mapped-text";
import type { ParagraphRole } from "./paragraph";
import { findTechnicalTokens } from "./technical-tokens";

/** White space that is not one plain space between words, and the characters that print as nothing. */
const IRREGULAR = /(?:^\s|[^\S ]|[\u00ad\u200b\u2060]| (?=[\s\u00ad\u200b\u2060]))[\s\u00ad\u200b\u2060]*/g;

/** In UTF-16 units of source. Longer emphasis stresses a passage, and does not set words apart. */
export const LONGEST_MENTION = 80;

/** Source that markup sets apart from the writer's own running text. */
export interface SetApart extends Span {
  readonly as: "quotation" | "emphasis";
}

/** Collects what a format's reader finds in one block. It takes offsets in the source, in order. */
export class Writer {
  readonly texts: MappedText[] = [];
  readonly code: string[] = [];
  readonly directives: Directive[] = [];
  readonly labels: Span[] = [];
  readonly setApart: SetApart[] = [];
  readonly blockQuotations: Span[] = [];
  readonly guessed: Span[] = [];
  readonly openBlocks: Span[] = [];
  readonly inputs: string[] = [];
  /** These two hold for the open paragraph, or the next one, until a `break`. */
  role: ParagraphRole = "text";
  adaptEdits?: EditAdapter;
  /** Whether the text that follows stands in a block quotation. */
  quoted = false;
  /** The last character of the open paragraph; empty if none is open. */
  last = "";
  /** How many segments have been written, in all paragraphs. */
  pieces = 0;
  /** The text of each segment. */
  private written: string[] = [];
  private length = 0;
  private segments: Segment[] = [];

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
    this.labels.push(this.inBlock(start, end));
    this.guess(start, end);
  }

  /** The text in this span may be no prose, so it is checked but never fixed unasked. It may run on into later blocks. */
  guess(start: number, end: number): void {
    if (start < end) this.guessed.push(this.inBlock(start, end));
  }

  /** The same for the whole source, earlier blocks included. */
  guessAll(): void {
    this.guess(-Infinity, Infinity);
  }

  /** A block that never closes has made the reader pass over this span. */
  neverCloses(start: number, end: number): void {
    this.openBlocks.push(this.inBlock(start, end));
  }

  /**
   * The document includes this file as part of its text. The path is as written: from the document's folder, or with a
   * leading "/" from the format's root folder. Its extension may be missing.
   */
  input(path: string): void {
    this.inputs.push(path);
  }

  emphasis(start: number, end: number): void {
    if (end - start <= LONGEST_MENTION) this.setApart.push({ ...this.inBlock(start, end), as: "emphasis" });
  }

  /** A quotation inside a paragraph that markup makes, with no quotation marks in the text. */
  quotation(start: number, end: number): void {
    this.setApart.push({ ...this.inBlock(start, end), as: "quotation" });
  }

  /** The paragraphs that start in this span are quoted. It may run on into later blocks. */
  blockQuotation(start: number, end: number): void {
    this.blockQuotations.push(this.inBlock(start, end));
  }

  /**
   * Markup that sets the language of all that follows, also in later blocks. `name` is a tag or a language's name. With
   * the extent "span" it holds from `start` to `end`, which may lie in a later block too.
   */
  language(name: string, start: number, end: number, extent: LanguageExtent = "onward"): void {
    this.directives.push(languageDirective(name, this.inBlock(start, end), extent));
  }

  comment(start: number, end: number): void {
    const span = this.inBlock(start, end);
    for (const directive of directivesInComment(this.source.slice(start, end), span)) this.directives.push(directive);
  }

  /** Ends the open paragraph. One without a word is dropped. */
  break(): void {
    const { role, adaptEdits } = this;
    this.role = "text";
    this.adaptEdits = undefined;
    if (!this.last) return;
    const text = this.open.trimEnd();
    const mapped = { text, segments: this.segments, quoted: this.quoted, role, adaptEdits };
    const tokens = findTechnicalTokens(text);
    // Each technical token cuts a segment in three, and so adds two pieces.
    this.pieces += 2 * tokens.length;
    enforceLimit("pieces", this.pieces);
    const masked = mask(mapped, tokens);
    // An array that has grown keeps room to grow further, and a copy does not.
    if (/\p{L}/u.test(masked.text)) this.texts.push({ ...masked, segments: masked.segments.slice() });
    enforceLimit("paragraphs", this.texts.length);
    this.start([], [], "");
  }

  /** Writes paragraphs of their own, such as a footnote's, and then goes on with the open one. */
  aside(write: () => void): void {
    const { written, segments, last, role, adaptEdits } = this;
    this.role = "text";
    this.adaptEdits = undefined;
    this.start([], [], "");
    write();
    this.break();
    this.start(written, segments, last);
    this.role = role;
    this.adaptEdits = adaptEdits;
  }

  private inBlock(start: number, end: number): Span {
    return { start: start - this.blockStart, end: end - this.blockStart };
  }

  private start(written: string[], segments: Segment[], last: string): void {
    this.written = written;
    this.segments = segments;
    this.last = last;
    const segment = segments.at(-1);
    this.length = segment ? segment.at + segment.length : 0;
  }

  private addSpace(kind: SegmentKind, start: number, end: number): void {
    if (this.last) this.add(kind, this.last === " " ? "" : " ", start, end);
  }

  private add(kind: SegmentKind, text: string, start: number, end: number): void {
    const { blockStart } = this;
    enforceLimit("pieces", ++this.pieces);
    if (kind === "literal" && this.last === " " && /^[.,;:!?)](?![\w.])/.test(text))
      this.dropSpaceBeforeMarkup(start - blockStart);
    this.segments.push({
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

  /** Drops the space in "word \index{x}, next", which would otherwise read as a space before the comma. */
  private dropSpaceBeforeMarkup(punctuation: number): void {
    const { segments, written } = this;
    const index = segments.findLastIndex((segment) => segment.length > 0);
    const segment = segments[index];
    if (segment.kind !== "markup" && segment.end === punctuation) return;
    segments.length = written.length = index + 1;
    segments[index] = {
      ...segment,
      length: segment.length - 1,
      end: segment.kind === "literal" ? segment.end - 1 : segment.start,
    };
    written[index] = written[index].slice(0, -1);
    this.length--;
  }
}
