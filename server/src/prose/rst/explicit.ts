import type { Edit } from "../../text/span";
import { PROSE_OPTIONS, shapeOf } from "./directive-table";
import type { ElementWriter } from "./element-writer";
import { hanging, indented, type RstLine, restOf, takeWhile } from "./lines";
import { wordsDirective } from "./spelling-words";
import { csvCells } from "./tables";

export const EXPLICIT = /^\.\.(?:\s|$)/;
export const FIELD = /^:((?![\s:])(?:[^:\\`]|\\.|:(?![\s`]|$)){1,200}):(?:\s|$)/;
const DIRECTIVE = /^(?:\|[^|]+\|\s+)?([\w.+-]+(?::[\w.+-]+){0,3}) ?::(?:\s|$)/;

/** Writes what starts with two dots: a directive, a substitution, a footnote, a target or a comment. */
export function writeExplicit(writer: ElementWriter, first: RstLine, others: readonly RstLine[]): void {
  const { out } = writer;
  const line = restOf(first, 2);
  const directive = DIRECTIVE.exec(line.text);
  const note = /^\[([^\s\]]+)\](?:\s|$)/.exec(line.text);
  if (directive) writeDirective(writer, directive[1].toLowerCase(), restOf(line, directive[0].length), others);
  else if (note) {
    const body = hanging(restOf(line, note[0].length), others);
    // A citation is made of names, and of a title in someone else's words.
    if (/^(?:[#*]|\d+$)/.test(note[1])) writer.body(body);
    else writer.code(body);
  } else if (line.text[0] !== "_") out.comment(first.start, (others.findLast(({ text }) => text) ?? first).end);
}

function writeDirective(writer: ElementWriter, name: string, first: RstLine, others: readonly RstLine[]): void {
  const shape = shapeOf(name);
  const more = takeWhile(others, 0, ({ text }) => text !== "" && !FIELD.test(text));
  const options = takeWhile(others, more.length, ({ text }) => text !== "");
  if (shape.isGuessed) writer.guess([first, ...others]);
  let body = others.slice(more.length + options.length);
  if (shape.argument === "body" || shape.argument === "version") {
    const version = shape.argument === "version" ? first.text.search(/\s|$/) : 0;
    body = hanging(restOf(first, version), [...more, ...body]);
  } else {
    // Writers often leave out the blank line before the body of a directive that has no argument.
    if (!first.text && options.length === 0) body = [...more, ...body];
    const argument = first.text ? [first, ...more] : [];
    const hasOption = (names: RegExp) => options.some(({ text }) => names.test(text));
    // A name in angle brackets is one of the files that come with Docutils.
    if (shape.argument === "input" && !hasOption(/^:(?:literal|code):/) && /^[^<]/.test(first.text))
      writer.out.input(first.text);
    if (shape.argument === "unknown") {
      // The label of a tab is also what links the tabs of several groups.
      writer.guess(argument);
      writer.paragraphOrCode(argument, "heading");
    } else if (shape.argument === "code" || shape.argument === "input") writer.code(argument);
    else writer.paragraph(argument, shape.argument);
  }
  writeOptions(writer, options);
  const kind = shape.body;
  if (kind === "code" || options.some(({ text }) => /^:(?:delim|quote|escape):/.test(text))) writer.code(body);
  else if (kind === "words") writer.out.directives.push(wordsDirective(body.map(({ text }) => text)));
  else if (kind === "entries") for (const line of body) writeEntry(writer, line);
  else if (kind === "csv") writeValues(writer, body);
  else writer.body(body, BODY_SETTINGS[kind]);
}

const BODY_SETTINGS = {
  prose: { role: "text", mayBeCode: false },
  unknown: { role: "text", mayBeCode: true },
  quotation: { quoted: true },
  caption: { role: "caption" },
  cells: { role: "cell" },
  glossary: { role: "text", glossary: true },
} as const;

function writeOptions(writer: ElementWriter, lines: readonly RstLine[]): void {
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const more = indented(lines, index + 1, line.indent);
    index += more.length;
    const [marker = "", name = ""] = FIELD.exec(line.text) ?? [];
    const value = [restOf(line, marker.length), ...more].filter(({ text }) => text);
    if (PROSE_OPTIONS.test(name)) writer.paragraph(value, "caption");
    else if (name === "header") writeValues(writer, value);
  }
}

function writeValues(writer: ElementWriter, lines: readonly RstLine[]): void {
  // A comma would start another value.
  for (const cell of csvCells(writer.source, lines)) writer.body(cell, { role: "cell", adaptEdits: withoutCommas });
}

function withoutCommas(edits: Edit[]): Edit[] | undefined {
  return edits.some(({ text }) => text.includes(",")) ? undefined : edits;
}

function writeEntry(writer: ElementWriter, line: RstLine): void {
  const bracket = line.text.endsWith(">") ? line.text.lastIndexOf("<") : -1;
  const title = line.text.slice(0, Math.max(0, bracket)).trimEnd();
  if (title) writer.paragraph([{ ...line, text: title, end: line.start + title.length }], "heading");
  const target = title ? line.text.slice(bracket + 1, -1) : line.text;
  if (target && target !== "self" && !target.includes("://")) writer.out.input(target);
}
