import type { Span } from "../../text/span";
import { columnsOf, keepWidth, resizeRules } from "../adapters/columns";
import { inTurn, keepMarks, keepNames } from "../adapters/marks";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import { isSentenceLike } from "../sentence-like";
import type { Writer } from "../writer";
import { CODE_FIELDS, PROSE_FIELDS } from "./directive-table";
import type { ElementWriter, ParentElement } from "./element-writer";
import { EXPLICIT, FIELD, writeExplicit } from "./explicit";
import { RstInlines, withoutMarkup } from "./inline";
import { hanging, indented, leastIndent, type RstLine, type RstLines, restOf, SIGN, takeWhile } from "./lines";
import { normalName } from "./references";
import { readTable } from "./tables";
import { writeText } from "./text";

/** How deeply elements may be nested. The lines of deeper ones are read as one paragraph. */
const DEEPEST = 30;
const ITEM = /^(?:[-*+•‣⁃|]|\(?(?:\d{1,9}|#|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})[.)])(?:\s|$)/;
const OPTION = String.raw`(?:--?|/)\w[\w-]*(?:[ =](?:[\w-]+|<[^<>]+>))?`;
const OPTIONS = new RegExp(`^${OPTION}(?:, ${OPTION}){0,9}(?: {2}|$)`);

function isRule(line: RstLine | undefined): line is RstLine {
  return line !== undefined && SIGN.test(line.text) && line.text === line.text[0].repeat(line.text.length);
}

function underlines(rule: RstLine | undefined, title: RstLine): rule is RstLine {
  return isRule(rule) && rule.text.length >= Math.min(4, columnsOf(title.text));
}

/** Writes the elements of one block. */
export class BodyWriter implements ElementWriter {
  around: ParentElement = { role: "text" };
  private depth = 0;

  constructor(
    readonly source: string,
    private readonly blockStart: number,
    private readonly referred: ReadonlySet<string>,
    readonly out: Writer,
  ) {}

  /** Writes the element at a line, among lines whose margin is `margin`. It returns how many lines that is. */
  element(lines: RstLines, index: number, margin: number): number {
    const line = lines.at(index);
    if (!line?.text) return 1;
    const { text } = line;
    if (line.indent > margin) {
      const quotation = indented(lines, index, margin);
      // Many writers indent their lists, and mean no quotation.
      const isList = ITEM.test(text) || EXPLICIT.test(text) || FIELD.test(text);
      this.body(quotation, isList ? {} : { quoted: true });
      return quotation.length;
    }
    if (/^>>>(?:\s|$)/.test(text)) return this.code(takeWhile(lines, index, (line) => line.text !== ""));
    const table = readTable(this.source, lines, index, line);
    for (const cell of table?.cells ?? []) {
      const adaptEdits = inTurn(keepWidth(cell.bounded.map(this.inBlock)), this.around.adaptEdits);
      if (table?.isMalformed) this.guess(cell.lines);
      this.body(cell.lines, { role: "cell", adaptEdits });
    }
    return (
      table?.length ??
      this.title(lines, index, line) ??
      this.marked(lines, index, line) ??
      writeText(this, lines, index)
    );
  }

  body(lines: readonly RstLine[], surroundings: Partial<ParentElement> = {}): void {
    const { around } = this;
    this.around = { ...around, glossary: false, ...surroundings };
    const margin = leastIndent(lines);
    if (++this.depth > DEEPEST) this.paragraph(lines, "text");
    else for (let index = 0; index < lines.length; ) index += this.element(lines, index, margin);
    this.depth--;
    this.around = around;
  }

  paragraph(lines: readonly RstLine[], role: ParagraphRole, adaptEdits?: EditAdapter): void {
    if (lines.length === 0) return;
    const { out, around } = this;
    const inline = new RstInlines(this.source, lines, this.referred, out);
    inline.write();
    const names = inline.names.length > 0 ? keepNames(inline.names.map(this.inBlock)) : undefined;
    const more = names ?? adaptEdits ?? around.adaptEdits;
    out.adaptEdits = more ? inTurn(keepMarks, names, adaptEdits, around.adaptEdits) : keepMarks;
    out.role = role;
    out.quoted = around.quoted ?? false;
    out.break();
  }

  paragraphOrCode(lines: readonly RstLine[], role: ParagraphRole): void {
    if (isSentenceLike(withoutMarkup(lines))) this.paragraph(lines, role);
    else this.code(lines);
  }

  guess(lines: readonly RstLine[]): void {
    // The lines of a cell have those of other cells between them.
    for (const { start, end } of lines) this.out.guess(start, end);
  }

  code(lines: readonly RstLine[]): number {
    if (lines.some(({ text }) => text)) this.out.code.push(lines.map(({ text }) => text).join("\n"));
    return lines.length;
  }

  readonly inBlock = ({ start, end }: Span): Span => ({
    start: start - this.blockStart,
    end: end - this.blockStart,
  });

  private title(lines: RstLines, index: number, line: RstLine): number | undefined {
    const overlined = isRule(line) && line.text.length > 2;
    const title = overlined ? lines.at(index + 1) : line;
    const rule = title?.text ? lines.at(index + (overlined ? 2 : 1)) : undefined;
    if (!title || !underlines(rule, title) || rule.indent !== line.indent) return overlined ? 1 : undefined;
    const rules = (overlined ? [line, rule] : [rule]).map(this.inBlock);
    const span = this.inBlock(title);
    const isName = this.referred.has(normalName(title.text));
    this.paragraph([title], "heading", isName ? keepNames([span]) : resizeRules(span.start, rules));
    return rules.length + 1;
  }

  /** An element that starts with a marker, and goes on in indented lines. */
  private marked(lines: RstLines, index: number, line: RstLine): number | undefined {
    const { text } = line;
    const explicit = EXPLICIT.test(text);
    const [field, item] = [FIELD.exec(text), ITEM.exec(text)];
    const marker = field ?? item ?? OPTIONS.exec(text);
    if (!explicit && !marker && !text.startsWith("__ ")) return undefined;
    const next = lines.at(index + 1);
    // An empty comment takes no lines. It only ends what stands before it.
    if (text === ".." && !next?.text) return 1;
    // "A. Einstein was" starts a sentence if its next line is not indented.
    if (item && /\w/.test(item[0]) && next?.text && next.indent === line.indent && !ITEM.test(next.text))
      return undefined;
    const others = indented(lines, index + 1, line.indent);
    if (explicit) writeExplicit(this, line, others);
    else if (marker) {
      const first = restOf(line, marker[0].length);
      const body = hanging(first, others, item ? first.indent : Infinity);
      if (!item) this.out.code.push(marker[0]);
      if (field && !PROSE_FIELDS.test(field[1])) this.guess(body);
      if (field && CODE_FIELDS.test(field[1])) this.code(body);
      else this.body(body, { role: this.around.role === "cell" ? "cell" : "item" });
    }
    return others.length + 1;
  }
}
