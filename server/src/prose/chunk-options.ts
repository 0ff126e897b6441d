// The captions among the options of a code chunk, in R Markdown, Quarto, knitr's LaTeX and MyST.

import type { Span } from "../text/span";
import { writeValue, writeYamlValue } from "./values";
import type { Writer } from "./writer";

const KEY = `(?:(?:fig|tbl|tab|lst)[-.](?:s|sub)?cap|fig[-.]alt|code-summary|caption|title|alt|summary|description)`;
const STRING = String.raw`"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;
const STRINGS = new RegExp(STRING, "g");
/** In R's syntax: a string, or a vector of strings. */
const ASSIGNMENT = new RegExp(String.raw`(?<![\w.-])${KEY}\s*=\s*(${STRING}|c\((?:\s*(?:${STRING}),?){1,50})`, "dg");
/** A comment of the chunk's language with a bar, or a MyST option. The group is what follows that sign. */
const OPTION_LINE = /\n[ \t>]*(?:(?:#|\/\/|%%?|--)\||:(?=[\w-]+:))(.*)/dy;
const PROSE_OPTION = new RegExp(String.raw`^ *${KEY}:(?:\s+|$)`);

/** knitr's option for the documents that stand in place of a chunk, in R's syntax or in YAML. */
const CHILD = /(?<![\w.-])child\s*(?:=\s*(?:c\([^()]*\)|"[^"]*"|'[^']*')|:.*)/g;
const CHILD_PATH = /[^\s"'=:,()[\]][^"'=:,()[\]]*\.(?:Rmd|Rnw|qmd|md|tex)\b/gi;

/** `chunk` starts with the line that opens it. The options are code, so their text is only guessed to be prose. */
export function writeChunkOptions(source: string, chunk: Span, out: Writer): void {
  const text = source.slice(chunk.start, chunk.end);
  let end = text.search(/\n|$/);
  const lines: Span[] = [];
  OPTION_LINE.lastIndex = end;
  for (let line = OPTION_LINE.exec(text)?.indices?.[1]; line; line = OPTION_LINE.exec(text)?.indices?.[1]) {
    end = line[1];
    lines.push({ start: chunk.start + line[0], end: chunk.start + end });
  }
  out.guess(chunk.start, chunk.start + end);
  for (const { 1: value, indices } of text.slice(0, end).matchAll(ASSIGNMENT)) {
    const start = chunk.start + (indices?.[1]?.[0] ?? 0);
    for (const string of strings(value, start)) writeValue(source, string.start, string.end, out);
  }
  for (const [option] of text.slice(0, end).matchAll(CHILD)) {
    for (const [path] of option.slice(0, 2000).matchAll(CHILD_PATH)) out.input(path);
  }
  for (const value of yamlValues(source, lines)) writeYamlValue(source, value, out, "caption");
}

function strings(text: string, offset: number): Span[] {
  return Array.from(text.matchAll(STRINGS), ({ 0: string, index }) => ({
    start: offset + index + 1,
    end: offset + index + string.length - 1,
  }));
}

/** The lines of each value. Each item of a list is a value. */
function yamlValues(source: string, lines: readonly Span[]): Span[][] {
  const values: Span[][] = [];
  let keyIndent: number | undefined;
  for (const { start, end } of lines) {
    const line = source.slice(start, end).trimEnd();
    const indent = line.search(/\S|$/);
    const key = PROSE_OPTION.exec(line)?.[0];
    const opener = key ?? (keyIndent === undefined ? undefined : /^ *- +/.exec(line)?.[0]);
    if (key) keyIndent = indent;
    else if (!opener && keyIndent !== undefined && indent <= keyIndent) keyIndent = undefined;
    if (keyIndent === undefined) continue;
    const from = opener?.length ?? indent;
    const rest = line.slice(from);
    if (opener && rest.startsWith("[")) values.push(...strings(rest, start + from).map((string) => [string]));
    // A tag such as "!expr" starts code.
    else if (opener && rest.startsWith("!")) keyIndent = undefined;
    else {
      if (opener) values.push([]);
      if (!/^(?:[|>][-+]?)?$/.test(rest)) values.at(-1)?.push({ start: start + from, end: start + line.length });
    }
  }
  return values.filter((value) => value.length > 0).map((value) => withoutQuotes(source, value));
}

function withoutQuotes(source: string, lines: Span[]): Span[] {
  const quote = source[lines[0].start];
  const last = lines.length - 1;
  if (!`"'`.includes(quote) || source[lines[last].end - 1] !== quote) return lines;
  return lines.map(({ start, end }, index) => ({
    start: start + Number(index === 0),
    end: end - Number(index === last),
  }));
}
