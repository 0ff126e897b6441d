// Prose in the strings of attributes, options and front matter.

import { decodeHTML } from "entities/decode";
import type { Span } from "../text/span";
import type { EditAdapter } from "./mapped-text";
import type { ParagraphRole } from "./paragraph";
import { writePlain } from "./plain/reader";
import type { Writer } from "./writer";

const SPECIAL = /&#?\w{1,30};|\\["'n\\]|''|\{\{[^{}]*\}\}|\$[^\s$][^$]{0,200}\$/g;

const refuseApostrophes: EditAdapter = (edits) => (edits.some(({ text }) => text.includes("'")) ? undefined : edits);
const doubleApostrophes: EditAdapter = (edits) =>
  edits.map((edit) => ({ ...edit, text: edit.text.replaceAll("'", "''") }));

export function writeEntity(source: string, start: number, end: number, out: Writer): void {
  const entity = source.slice(start, end);
  const text = decodeHTML(entity);
  if (text.endsWith(";") && text.length > 1) out.placeholder(start, end);
  else if (!/^\p{Cf}$/u.test(text)) out.symbol(text, start, end);
}

/** A paragraph of its own from a value, such as a title. No fix puts an apostrophe between single quotes. */
export function writeValue(
  source: string,
  start: number,
  end: number,
  out: Writer,
  role: ParagraphRole = "caption",
): void {
  out.aside(() => {
    out.role = role;
    if (source[start - 1] === "'") out.adaptEdits = refuseApostrophes;
    writeString(source, { start, end }, out);
  });
}

/** The same for YAML, where a value may lie on several lines, and an apostrophe between single quotes is doubled. */
export function writeYamlValue(source: string, lines: readonly Span[], out: Writer, role: ParagraphRole): void {
  out.aside(() => {
    out.role = role;
    if (source[lines[0]?.start - 1] === "'") out.adaptEdits = doubleApostrophes;
    for (const [index, line] of lines.entries()) {
      if (index > 0) out.space(lines[index - 1].end, line.start);
      writeString(source, line, out);
    }
  });
}

function writeString(source: string, { start, end }: Span, out: Writer): void {
  let position = start;
  for (const { 0: text, index } of source.slice(start, end).matchAll(SPECIAL)) {
    const at = start + index;
    writePlain(source, position, at, out);
    position = at + text.length;
    if (text[0] === "&") writeEntity(source, at, position, out);
    else if (text.length === 2) out.symbol(text[1] === "n" ? " " : text[1], at, position);
    else out.placeholder(at, position);
  }
  writePlain(source, position, end, out);
}
