import { keepNames } from "../adapters/marks";
import type { ElementWriter } from "./element-writer";
import { EXPLICIT } from "./explicit";
import { indented, type RstLine, type RstLines, SIGN, takeWhile } from "./lines";

/** The signs with which a list, a directive or a sentence may start. */
const STARTS_PROSE = /[-*+.:`"'(_]/;

/** Writes a paragraph with its literal block, or terms with their definition. It returns how many lines that is. */
export function writeText(writer: ElementWriter, lines: RstLines, index: number): number {
  const margin = lines.at(index)?.indent ?? 0;
  let count = 0;
  const own = takeWhile(
    lines,
    index,
    ({ text, indent }) => count++ === 0 || (text !== "" && indent === margin && !EXPLICIT.test(text)),
  );
  const last = own[own.length - 1];
  const after = index + own.length;
  // Doctest runs an example also where no blank line parts it from the text.
  const example = own.findIndex(({ text }) => text.startsWith(">>>"));
  if (example >= 0) writer.guess(own.slice(example));
  if (last.text.endsWith("::") && !last.text.endsWith("\\::")) {
    const text = /(?:^|\s)::$/.test(last.text) ? last.text.slice(0, -2).trimEnd() : last.text.slice(0, -1);
    writeRunningText(writer, own.with(-1, { ...last, text, end: last.start + text.length }));
    return own.length + writeLiteral(writer, lines, after, margin);
  }
  const next = lines.at(after);
  const definition = next?.text ? indented(lines, after, margin) : [];
  if (writer.around.glossary || (definition.length > 0 && own.length === 1))
    for (const term of own) writeTerm(writer, term);
  else writeRunningText(writer, own);
  // A writer who indents lines below "Usage:" often means them as code, and has forgotten the second colon.
  if (last.text.endsWith(":") || own.length > 1) writer.guess(definition);
  writer.body(definition);
  return own.length + definition.length;
}

function writeRunningText(writer: ElementWriter, lines: readonly RstLine[]): void {
  if (writer.around.mayBeCode) writer.paragraphOrCode(lines, writer.around.role);
  else writer.paragraph(lines, writer.around.role);
}

/** The block that "::" announces. It is indented, or else its lines all start with one sign. */
function writeLiteral(writer: ElementWriter, lines: RstLines, from: number, margin: number): number {
  const literal = indented(lines, from, margin);
  const sign = literal.some(({ text }) => text) ? "" : (lines.at(from + literal.length)?.text[0] ?? "");
  const signed = SIGN.test(sign) ? takeWhile(lines, from + literal.length, ({ text }) => text[0] === sign) : [];
  if (!STARTS_PROSE.test(sign)) return writer.code([...literal, ...signed]);
  // Docutils shows them as code, but the writer more likely meant a list or a directive.
  writer.guess(signed);
  return literal.length;
}

function writeTerm(writer: ElementWriter, line: RstLine): void {
  // What follows " : " is a type, which makes the term a name. So is one word in lower case, alone or before
  // the emphasised names of its arguments.
  if (/\s:\s|^[^\sA-Z]+(?:$| \*[^*]+\*$)/.test(line.text)) writer.code([line]);
  else if (writer.around.glossary) {
    writer.guess([line]);
    writer.paragraph([line], "item", keepNames([writer.inBlock(line)]));
  } else if (writer.around.mayBeCode) writer.paragraphOrCode([line], "item");
  else writer.paragraph([line], "item");
}
