import type { Span } from "../../text/span";
import { keepMarks } from "../adapters/marks";
import { type EditAdapter, firstIndex } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import { writePlain } from "../plain/reader";
import { writeEntity } from "../values";
import type { Writer } from "../writer";
import type { Attribute } from "./parse";
import type { TemplateTag } from "./template-tags";

/** Browsers know the oldest entities without their semicolon too. */
const ENTITY = /&(?:#?\w{1,30};|#\d{1,7}|nbsp|amp|copy|quot|[lg]t\b)/g;

/** Refuses a fix that would end an attribute's value. */
const without =
  (ending: RegExp): EditAdapter =>
  (edits, block) =>
    edits.some(({ text }) => ending.test(text)) ? undefined : keepMarks(edits, block);
const IN_APOSTROPHES = without(/'/);
const UNQUOTED = without(/[' ]/);

/** Writes the text between the tags of elements, with its entities and the tags of templates. */
export class TextWriter {
  role: ParagraphRole = "text";
  private adaptEdits: EditAdapter = keepMarks;
  /** What is to become a placeholder if more text follows in its paragraph. */
  private gap?: Span;
  /** Whether the last word has a template's statement inside it, as "entr{% if %}y{% else %}ies" has. */
  private isInChoice = false;

  constructor(
    private readonly source: string,
    private readonly tags: readonly TemplateTag[],
    private readonly out: Writer,
  ) {}

  write({ start, end }: Span): void {
    const { tags } = this;
    let position = start;
    for (let index = firstIndex(tags.length, (at) => tags[at].end > start); tags[index]?.start < end; index++) {
      this.words(position, tags[index].start);
      if (tags[index].start >= start) this.tag(tags[index]);
      position = tags[index].end;
    }
    this.words(position, end);
  }

  /** Writes an attribute's value as a paragraph of its own. */
  attribute(attribute: Attribute): void {
    const writer = new TextWriter(this.source, this.tags, this.out);
    writer.role = "caption";
    if (attribute.quote !== '"') writer.adaptEdits = attribute.quote ? IN_APOSTROPHES : UNQUOTED;
    this.out.aside(() => writer.write(attribute));
  }

  /** Something that takes the place of a word, or of part of one. */
  placeholder({ start, end }: Span): void {
    this.resume(start);
    this.out.placeholder(start, end);
  }

  /** Something that stands between words, and is nothing at the start or end of a paragraph. */
  interrupt(span: Span): void {
    if (this.out.last) this.gap ??= span;
  }

  endParagraph(): void {
    this.gap = undefined;
    this.out.break();
  }

  private tag(tag: TemplateTag): void {
    const { out, source } = this;
    if (tag.kind === "value") this.placeholder(tag);
    else if (tag.kind === "space") out.space(tag.start, tag.end);
    else if (tag.kind === "boundary") this.endParagraph();
    else if (tag.kind === "comment") out.comment(tag.start, tag.end);
    else {
      const startsChoice =
        /\p{L}/u.test(out.last) && !/^\W*(?:el|end|\W\/)|^\{\//.test(source.slice(tag.start, tag.end));
      const goesOn = /[a-z]/.test(source.charAt(tag.end));
      this.isInChoice = !this.gap && goesOn && (this.isInChoice || startsChoice);
      if (this.isInChoice) this.placeholder(tag);
      else this.interrupt(tag);
    }
  }

  private words(start: number, end: number): void {
    const { out, source } = this;
    if (start >= end) return;
    const text = source.slice(start, end);
    const first = text.search(/\S/);
    if (first < 0 && this.gap) return;
    if (/\s/.test(text)) this.isInChoice = false;
    // A brace that is left belongs to a template language that we do not know.
    if (/[{}]/.test(text)) out.guess(start, end);
    this.resume(start + Math.max(0, first));
    let position = start;
    for (const { 0: entity, index } of text.matchAll(ENTITY)) {
      writePlain(source, position, start + index, out);
      position = start + index + entity.length;
      writeEntity(source, start + index, position, out);
    }
    writePlain(source, position, end, out);
  }

  /** Prepares for the text at an offset. */
  private resume(next: number): void {
    const { out, gap } = this;
    out.role = this.role;
    out.adaptEdits = this.adaptEdits;
    if (!gap) return;
    this.gap = undefined;
    out.space(gap.start, gap.start);
    out.placeholder(gap.start, gap.end);
    if (!/[.,;:!?)]/.test(this.source[next])) out.space(gap.end, gap.end);
  }
}
