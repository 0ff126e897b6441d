import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import { type AsciidocAttribute, attributesOf, CODE_STYLES, PROSE_STYLES, styleOf } from "./attributes";
import type { BlockWriter, ParentBlock } from "./block-writer";
import { writeDelimited } from "./delimited";
import { keepCells } from "./edits";
import { includedPath } from "./includes";
import { writeParagraph, writeValues } from "./inline";
import { ENTRY, HEADING, writeEntry, writeHeading, writeMacro } from "./line-blocks";
import { AsciidocLines, ATTRIBUTE_LIST, CONDITION, DELIMITER, LIST_MARKER } from "./lines";
import { writeText } from "./text";

/** How deeply blocks may be nested. Deeper ones are passed over. */
const DEEPEST = 12;
/** A break between parts or pages. */
const BREAK = /^(?:'{3,}|<{3,}|([-*_])( ?)\1\2\1)$/;

/** Writes the blocks of a document, or of a delimited block or a cell in it. */
export class AsciidocBlocks implements BlockWriter {
  readonly lines: AsciidocLines;

  constructor(
    readonly ahead: Lookahead,
    readonly out: Writer,
    readonly blockStart: number,
    private readonly pathAttributes: ReadonlyMap<string, string>,
    limit = ahead.source.length,
    readonly role: ParagraphRole = "text",
    readonly hasLiterals = true,
    private readonly depth = 0,
  ) {
    this.lines = new AsciidocLines(ahead, limit);
  }

  /** Writes one block with the title and attributes above it, and returns its end. */
  block(start: number): number {
    const { out, lines } = this;
    const attributes: AsciidocAttribute[] = [];
    let isInList = false;
    let line = lines.at(start);
    for (; line.start < lines.limit; line = lines.at(line.next)) {
      const { text, start, end } = line;
      if (ATTRIBUTE_LIST.test(text)) {
        if (text[1] !== "[") attributes.push(...attributesOf(text.slice(1, -1), start + 1));
      } else if (/^\.\.?[^\s.]/.test(text)) this.paragraph({ start: start + 1, end }, "caption");
      else if (/^\/\/(?!\/\/)/.test(text)) out.comment(start, end);
      else if (text === "+") isInList = true;
      else if (text !== "" && !CONDITION.test(text)) break;
    }
    writeValues(this.ahead.source, attributes, out);
    const { text } = line;
    if (text === "" || BREAK.test(text)) return line.next;
    if (DELIMITER.test(text)) return writeDelimited(this, line, attributes);
    const style = styleOf(attributes);
    if (CODE_STYLES.test(style) && !HEADING.test(text) && !ENTRY.test(text)) return writeText(this, line, style);
    const end =
      writeEntry(this, line) ?? writeMacro(this, line) ?? writeHeading(this, line, this.depth === 0 && !isInList);
    if (end !== undefined) return end;
    const next = writeText(this, line, style);
    if (!PROSE_STYLES.test(style) && !LIST_MARKER.test(text)) out.guess(line.start, next);
    return next;
  }

  paragraph(span: Span, role = this.role, adapt?: EditAdapter): void {
    writeParagraph(this.ahead.source, span, role, this.out, adapt ?? (this.role === "cell" ? keepCells : undefined));
  }

  code({ start, end }: Span): void {
    this.out.code.push(this.ahead.source.slice(start, end));
  }

  inside({ start, end }: Span, { role = this.role, hasLiterals = true }: Partial<ParentBlock> = {}): void {
    const { ahead, out, blockStart, pathAttributes, depth } = this;
    if (depth >= DEEPEST) return;
    const blocks = new AsciidocBlocks(ahead, out, blockStart, pathAttributes, end, role, hasLiterals, depth + 1);
    for (let position = start; position < end; ) position = blocks.block(position);
  }

  include(target: string): void {
    const path = includedPath(target, this.pathAttributes);
    if (path) this.out.input(path);
  }
}
