import { isLanguageName } from "../languages";
import type { Lookahead } from "../lookahead";
import { writeValue, writeYamlValue } from "../values";
import type { Writer } from "../writer";

const OPENER = /(?:---|\+\+\+)[ \t]*\n(?=\s*(?:#|\[|["']?[\w.$-][\w .-]*["']?[ \t]*[:=]))/y;
const CLOSER = /\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|$)/g;

/** A key whose value readers see, in YAML or TOML. */
const PROSE_KEY =
  /^([ -]*)(?:\w+[_-]|(?:link|short|sub|nav|meta|seo)(?=[a-z]))?(?:title|description|summary|abstract|excerpt|caption|cap|alt|tagline|headline|intro)[ \t]*[:=][ \t]*/gim;
const LANGUAGE = /^["']?(?:lang|language|locale)["']?[ \t]*[:=][ \t]*["']?([^\s"'#]+)["']?[ \t]*(?:#.*)?$/gim;
const QUOTED = /^(?:"""([\s\S]*?)"""|'''([\s\S]*?)'''|"((?:[^"\\]|\\[\s\S])*)"|'((?:[^']|'')*)')/d;

/** Writes the front matter at `start` and returns its end; undefined if there is none. */
export function readFrontMatter(ahead: Lookahead, start: number, out: Writer): number | undefined {
  if (!ahead.match(/---|\+\+\+/y, start)) return undefined;
  const closer = ahead.find(CLOSER, start);
  if (!closer || !ahead.match(OPENER, start)) return undefined;
  for (const comment of ahead.source.slice(start, closer.start).matchAll(/(?<=\s)#.*/g)) {
    out.comment(start + comment.index, start + comment.index + comment[0].length);
  }
  for (const [, name] of ahead.source.slice(start, closer.start).matchAll(LANGUAGE)) {
    if (isLanguageName(name)) out.language(name, start, start, "document");
  }
  writeProseValues(ahead.source, start, closer.start, out);
  return closer.end;
}

/** Goes by lines and not by a YAML parser, so that one half-typed value hides no other. */
function writeProseValues(source: string, start: number, end: number, out: Writer): void {
  const text = source.slice(start, end);
  let done = 0;
  for (const key of text.matchAll(PROSE_KEY)) {
    if (key.index < done) continue;
    const valueStart = key.index + key[0].length;
    const rest = text.slice(valueStart);
    const quoted = QUOTED.exec(rest)?.indices?.findLast((group) => group !== undefined);
    const [from, to] = quoted ?? unquoted(rest, key[1].length);
    done = valueStart + to;
    const role = /title|headline/i.test(key[0]) ? "heading" : /cap|alt/i.test(key[0]) ? "caption" : "text";
    const value = { start: start + valueStart + from, end: start + done };
    // Only the site's own templates know what a nested value is for.
    if (key[1]) out.guess(value.start, value.end);
    if (key[0].includes("=")) writeValue(source, value.start, value.end, out, role);
    else writeYamlValue(source, [value], out, role);
  }
}

/** A value goes on over the lines that are indented further than its key. */
function unquoted(rest: string, indent: number): [number, number] {
  const value = rest.slice(0, new RegExp(`\\n(?! {${indent + 1}}|[ \\t]*\\n)|$`).exec(rest)?.index);
  if (/^[|>]/.test(value)) return [value.search(/\n|$/), value.length];
  const isStructure = /^(?:[[{&*!]|\s*\n\s*(?:- |[\w-]+:\s))/.test(value);
  return [0, isStructure ? 0 : value.search(/\s#|$/)];
}
