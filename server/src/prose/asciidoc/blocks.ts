import type { Span } from "../../text/span";
import { resizeRules } from "../adapters/columns";
import type { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import { type AsciidocAttribute, attributesOf, PROSE_ATTRIBUTES, styleOf } from "./attributes";
import { keepCells } from "./edits";
import { writeParagraph, writeValues } from "./inline";
import { type AsciidocLine, AsciidocLines, ATTRIBUTE_LIST, DELIMITER, LIST_MARKER, TERM_END } from "./lines";
import { tableCells } from "./table";

/** Quotations and tables within each other. Deeper ones are passed over. */
const DEEPEST = 12;
const CODE_STYLES =
  /^(?:source|listing|literal|pass|stem|latexmath|asciimath|plantuml|mermaid|graphviz|ditaa|synopsis)$/;
const QUOTATION_STYLES = /^(?:quote|verse)$/;
const ENTRY = /^:(!?\w[\w-]*!?):(?:\s+|$)/;
const MACRO = /^([a-z][\w-]*)::(?!\s)[^[]*\[(?=.*\]$)/;
const HEADING = /^(?:={1,6}|#{1,6})\s+(?=\S)/;
/** Markup that is a whole line: breaks, and the "+" that attaches a block to an item. */
const BREAK = /^(?:\+|'{3,}|<{3,}|([-*_])( ?)\1\2\1)$/;

/** Writes the blocks of a document, or of a quotation or a cell in it. Each method returns where it ended. */
export class AsciidocBlocks {
  private readonly lines: AsciidocLines;

  constructor(
    private readonly ahead: Lookahead,
    private readonly out: Writer,
    private readonly blockStart: number,
    limit = ahead.source.length,
    private readonly role: ParagraphRole = "text",
    private readonly depth = 0,
  ) {
    this.lines = new AsciidocLines(ahead, limit);
  }

  /** One block with the title and attributes above it. */
  block(start: number, first = false): number {
    const { out, lines } = this;
    const attributes: AsciidocAttribute[] = [];
    let line = lines.at(start);
    for (; line.start < lines.limit; line = lines.at(line.next)) {
      const { text, start, end } = line;
      if (ATTRIBUTE_LIST.test(text)) {
        if (text[1] !== "[") attributes.push(...attributesOf(text.slice(1, -1), start + 1));
      } else if (/^\.\.?[^\s.]/.test(text)) this.paragraph({ start: start + 1, end }, "caption");
      else if (/^\/\/(?!\/\/)/.test(text)) out.comment(start, end);
      else if (text !== "") break;
    }
    writeValues(this.ahead.source, attributes, out);
    const { text } = line;
    if (text === "" || BREAK.test(text)) return line.next;
    if (DELIMITER.test(text)) return this.delimited(line, attributes);
    return (
      this.entry(line) ??
      this.macro(line) ??
      this.heading(line, styleOf(attributes), first) ??
      this.text(line, styleOf(attributes))
    );
  }

  private paragraph(span: Span, role = this.role, adapt?: EditAdapter): void {
    writeParagraph(this.ahead.source, span, role, this.out, adapt ?? (this.role === "cell" ? keepCells : undefined));
  }

  private code({ start, end }: Span): void {
    this.out.code.push(this.ahead.source.slice(start, end));
  }

  private inside({ start, end }: Span, role = this.role): void {
    if (this.depth >= DEEPEST) return;
    const blocks = new AsciidocBlocks(this.ahead, this.out, this.blockStart, end, role, this.depth + 1);
    for (let position = start; position < end; ) position = blocks.block(position);
  }

  private delimited(open: AsciidocLine, attributes: readonly AsciidocAttribute[]): number {
    const { out, ahead } = this;
    const style = styleOf(attributes);
    const [sign] = open.text;
    const isTable = open.text[1] === "=" && sign !== "=";
    const isComment = sign === "/" || style === "comment";
    const isCode = CODE_STYLES.test(style) || (/[-.+`]/.test(sign) && open.text !== "--");
    const isQuotation = sign === "_" || QUOTATION_STYLES.test(style);
    // An example, a sidebar or an open block changes nothing in it, and its end is read like its start.
    if (!isTable && !isComment && !isCode && !isQuotation) return open.next;
    const closer = sign === "`" ? "```" : open.text;
    const close = this.lines.find(open.next, ({ text }) => text === closer);
    const body = { start: open.next, end: close.start };
    if (isComment) out.comment(body.start, body.end);
    else if (isTable) {
      for (const { style, start, end } of tableCells(ahead.source, body, sign, attributes)) {
        const cell = { start: Math.min(ahead.skip(/\s*/y, start), end), end };
        if (style === "l" || style === "m") this.code(cell);
        else this.inside(cell, "cell");
      }
    } else if (isCode) this.code(body);
    else {
      out.blockQuotation(body.start, body.end);
      this.inside(body);
    }
    return close.next;
  }

  private entry(line: AsciidocLine): number | undefined {
    const [marker, name] = ENTRY.exec(line.text) ?? [];
    if (!marker) return undefined;
    const last = this.lines.find(line.start, ({ text }) => !text.endsWith(" \\"));
    if (name === "lang") this.out.language(line.text.slice(marker.length), line.start, line.end);
    const value = { start: line.start + marker.length, end: last.end };
    if (PROSE_ATTRIBUTES.test(name)) this.paragraph(value, "caption");
    return last.next;
  }

  private macro(line: AsciidocLine): number | undefined {
    const [head, name] = MACRO.exec(line.text) ?? [];
    if (!head) return undefined;
    // A condition of one line holds its own content, which may be an attribute's entry or another macro.
    const content = { start: line.start + head.length, end: line.end - 1 };
    if (/^ifn?def$/.test(name) && content.start < content.end) this.inside(content);
    if (/^(?:image|video|audio)$/.test(name)) {
      const attributes = attributesOf(line.text.slice(head.length, -1), line.start + head.length);
      writeValues(this.ahead.source, attributes, this.out, name === "image" ? "0" : undefined);
    }
    return line.next;
  }

  private heading(line: AsciidocLine, style: string, first: boolean): number | undefined {
    const { lines, blockStart } = this;
    const marker = HEADING.exec(line.text)?.[0] ?? "";
    let next = lines.at(line.next);
    const underlined = !marker && this.depth === 0 && !CODE_STYLES.test(style) && lines.isUnderlined(line, first);
    if (!marker && !underlined) return undefined;
    const isTitle = underlined ? next.text[0] === "=" : marker.trim() === "=";
    const rule = { start: next.start - blockStart, end: next.end - blockStart };
    const adapt = underlined ? resizeRules(line.start - blockStart, [rule]) : undefined;
    const closing = / (?:={1,6}|#{1,6})$/.exec(line.text.slice(marker.length))?.[0] ?? "";
    this.paragraph({ start: line.start + marker.length, end: line.end - closing.length }, "heading", adapt);
    if (underlined) next = lines.at(next.next);
    // The lines of the authors and of the revision follow a document's title.
    for (let count = 0; isTitle && count < 2 && /^[^\s:/[=]/.test(next.text); count++) {
      if (/::|(?: [a-z]+){3}/.test(next.text) || DELIMITER.test(next.text)) break;
      next = lines.at(next.next);
    }
    return next.start;
  }

  /** A paragraph, an item, or a term with its description. */
  private text(line: AsciidocLine, style: string): number {
    const { lines, out } = this;
    const { text, start } = line;
    const marker = LIST_MARKER.exec(text)?.[0];
    const term = marker ? null : TERM_END.exec(text);
    const isLiteral = /^\s/.test(text) && !marker && !term && style !== "normal" && this.role !== "cell";
    if (CODE_STYLES.test(style) || style === "comment" || isLiteral) {
      const after = lines.find(
        line.next,
        ({ text }) => text === "" || text === "+" || (isLiteral && DELIMITER.test(text)),
      );
      if (style === "comment") out.comment(start, after.start);
      else this.code({ start, end: after.start });
      return after.start;
    }
    const itemRole = this.role === "cell" ? "cell" : "item";
    if (term) {
      const name = { start, end: start + term.index };
      // One word in lower case is the name of an option or a value.
      if (/^\s*[^\sA-Z]+$/.test(text.slice(0, term.index))) this.code(name);
      else this.paragraph(name, itemRole);
      if (name.end + term[0].length === line.end) {
        // A description may be indented below its term, and is no literal there.
        const below = lines.find(line.next, ({ text }) => text !== "");
        return /^\s/.test(below.text) && !TERM_END.test(below.text) ? this.text(below, "normal") : below.start;
      }
    }
    const label = marker ?? /^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s/.exec(text)?.[0] ?? "";
    const end = lines.afterParagraph(line).start;
    const span = { start: start + (term ? term.index + term[0].length : label.length), end };
    if (QUOTATION_STYLES.test(style) || text.startsWith("> ")) out.blockQuotation(start, end);
    // An entry of a bibliography is made of names, and of a title in someone else's words.
    if (marker && text.startsWith("[[[", marker.length)) this.code(span);
    else this.paragraph(span, marker || term ? itemRole : this.role);
    return end;
  }
}
