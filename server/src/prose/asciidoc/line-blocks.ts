// The blocks that are one line: an attribute's entry, a macro and a heading. Each function gives undefined for any other.

import { resizeRules } from "../adapters/columns";
import { isLanguageName } from "../languages";
import { isSentenceLike } from "../sentence-like";
import { attributesOf, PROSE_ATTRIBUTES } from "./attributes";
import type { BlockWriter } from "./block-writer";
import { writeValues } from "./inline";
import { type AsciidocLine, DELIMITER } from "./lines";

export const ENTRY = /^:(!?\w[\w-]*!?):(?:\s+|$)/;
export const HEADING = /^(?:={1,6}|#{1,6})\s+(?=\S)/;
const MACRO = /^([a-z][\w-]*)::(?!\s)[^[]*\[(?=.*\]$)/;

export function writeEntry(writer: BlockWriter, line: AsciidocLine): number | undefined {
  const [marker, name] = ENTRY.exec(line.text) ?? [];
  if (!marker) return undefined;
  const last = writer.lines.find(line.start, ({ text }) => !text.endsWith(" \\"));
  const value = { start: line.start + marker.length, end: last.end };
  const text = writer.ahead.source.slice(value.start, value.end);
  // Projects also use this name for the language of their code.
  if (name === "lang" && isLanguageName(text)) writer.out.language(text, line.start, line.end);
  if (PROSE_ATTRIBUTES.test(name)) writer.paragraph(value, "caption");
  else if (isSentenceLike(text) && !/^(?:authors?|keywords|copyright)/.test(name)) {
    writer.out.guess(value.start, value.end);
    writer.paragraph(value, "caption");
  }
  return last.next;
}

export function writeMacro(writer: BlockWriter, line: AsciidocLine): number | undefined {
  const [head, name] = MACRO.exec(line.text) ?? [];
  if (!head) return undefined;
  // A condition of one line holds its own content, which may be an attribute's entry or another macro.
  const content = { start: line.start + head.length, end: line.end - 1 };
  if (/^ifn?def$/.test(name) && content.start < content.end) writer.inside(content);
  if (name === "include") writer.include(head.slice("include::".length, -1));
  if (/^(?:image|video|audio)$/.test(name)) {
    const attributes = attributesOf(line.text.slice(head.length, -1), line.start + head.length);
    writeValues(writer.ahead.source, attributes, writer.out, name === "image" ? "0" : undefined);
  }
  return line.next;
}

export function writeHeading(writer: BlockWriter, line: AsciidocLine, mayBeUnderlined: boolean): number | undefined {
  const { lines, blockStart } = writer;
  const marker = HEADING.exec(line.text)?.[0] ?? "";
  let next = lines.at(line.next);
  const underlined = !marker && mayBeUnderlined && lines.isUnderlined(line);
  if (!marker && !underlined) return undefined;
  const isTitle = underlined ? next.text[0] === "=" : marker.trim() === "=";
  const rule = { start: next.start - blockStart, end: next.end - blockStart };
  const adapt = underlined ? resizeRules(line.start - blockStart, [rule]) : undefined;
  const closing = / (?:={1,6}|#{1,6})$/.exec(line.text.slice(marker.length))?.[0] ?? "";
  writer.paragraph({ start: line.start + marker.length, end: line.end - closing.length }, "heading", adapt);
  if (underlined) next = lines.at(next.next);
  // The lines of the authors and of the revision follow a document's title.
  for (let count = 0; isTitle && count < 2 && /^[^\s:/[=]/.test(next.text); count++) {
    if (next.text.includes("::") || DELIMITER.test(next.text) || lines.isUnderlined(next)) break;
    if (/(?: [a-z]+){3}/.test(next.text)) {
      writer.out.guess(next.start, lines.afterParagraph(next).start);
      break;
    }
    next = lines.at(next.next);
  }
  return next.start;
}
