import { CODE_STYLES, QUOTATION_STYLES } from "./attributes";
import type { BlockWriter } from "./block-writer";
import { type AsciidocLine, DELIMITER, LIST_MARKER, TERM_END } from "./lines";

/** Writes a paragraph, an item, or a term with its description. */
export function writeText(writer: BlockWriter, line: AsciidocLine, style: string): number {
  const { lines, out } = writer;
  const { text, start } = line;
  const marker = LIST_MARKER.exec(text)?.[0];
  const term = marker ? null : TERM_END.exec(text);
  const isLiteral = /^\s/.test(text) && !marker && !term && style !== "normal" && writer.hasLiterals;
  if (CODE_STYLES.test(style) || style === "comment" || isLiteral) {
    const after = lines.find(
      line.next,
      ({ text }) => text === "" || text === "+" || (isLiteral && DELIMITER.test(text)),
    );
    if (style === "comment") out.comment(start, after.start);
    else writer.code({ start, end: after.start });
    return after.start;
  }
  const itemRole = writer.role === "cell" ? "cell" : "item";
  if (term) {
    const name = { start, end: start + term.index };
    // One word in lower case is the name of an option or a value.
    if (/^\s*[^\sA-Z]+$/.test(text.slice(0, term.index))) writer.code(name);
    else writer.paragraph(name, itemRole);
    if (name.end + term[0].length === line.end) {
      // A description may be indented below its term, where the indentation does not make it code.
      const below = lines.find(line.next, ({ text }) => text !== "");
      return /^\s/.test(below.text) && !TERM_END.test(below.text) ? writeText(writer, below, "normal") : below.start;
    }
  }
  const label = marker ?? /^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s/.exec(text)?.[0] ?? "";
  const end = lines.afterParagraph(line).start;
  const span = { start: start + (term ? term.index + term[0].length : label.length), end };
  if (QUOTATION_STYLES.test(style) || text.startsWith("> ")) out.blockQuotation(start, end);
  // An entry of a bibliography is made of names, and of a title in someone else's words.
  if (marker && text.startsWith("[[[", marker.length)) writer.code(span);
  else writer.paragraph(span, marker || term ? itemRole : writer.role);
  return end;
}
