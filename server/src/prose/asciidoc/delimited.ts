import type { Span } from "../../text/span";
import { type AsciidocAttribute, CODE_STYLES, PROSE_STYLES, QUOTATION_STYLES, styleOf } from "./attributes";
import type { BlockWriter } from "./block-writer";
import type { AsciidocLine } from "./lines";
import { tableCells } from "./table";

/** Writes a block that stands between two lines of signs, such as a listing, an example or a table. */
export function writeDelimited(
  writer: BlockWriter,
  open: AsciidocLine,
  attributes: readonly AsciidocAttribute[],
): number {
  const { out } = writer;
  const style = styleOf(attributes);
  const [sign] = open.text;
  const closer = sign === "`" ? "```" : open.text;
  const close = writer.lines.find(open.next, ({ text }) => text === closer);
  const body = { start: open.next, end: close.start };
  const isTable = open.text[1] === "=" && sign !== "=";
  const isComment = sign === "/" || style === "comment";
  const isCode = CODE_STYLES.test(style) || (/[-.+`]/.test(sign) && open.text !== "--");
  if (close.text !== closer) {
    // The delimiter that is missing may be an earlier one, and then code and prose have changed places since.
    out.guessAll();
    if (isComment || isCode) out.neverCloses(body.start, body.end);
  }
  // What is passed through may hold a comment in HTML, with another checker's directive.
  if (isComment || sign === "+") out.comment(body.start, body.end);
  if (isComment) return close.next;
  if (isTable) writeTable(writer, body, sign, attributes);
  else if (isCode) writer.code(body);
  else {
    if (sign === "_" || QUOTATION_STYLES.test(style)) out.blockQuotation(body.start, body.end);
    if (!PROSE_STYLES.test(style)) out.guess(body.start, body.end);
    writer.inside(body);
  }
  return close.next;
}

function writeTable(writer: BlockWriter, body: Span, sign: string, attributes: readonly AsciidocAttribute[]): void {
  const { source } = writer.ahead;
  const cells = tableCells(source, body, sign, attributes);
  // A condition or an included file changes which cell falls into which column.
  const mayShift = /^(?:ifn?def|ifeval|include)::/m.test(source.slice(body.start, body.end));
  if (mayShift && cells.some(({ style }) => /[alm]/.test(style))) writer.out.guess(body.start, body.end);
  for (const { style, start, end } of cells) {
    // A cell of blocks keeps the indentation of a first line that starts below its bar.
    const margin = style === "a" ? /\s*\n|\s*/y : /\s*/y;
    const cell = { start: Math.min(writer.ahead.skip(margin, start), end), end };
    if (style === "l" || style === "m") writer.code(cell);
    else writer.inside(cell, { role: "cell", hasLiterals: style === "a" });
  }
}
