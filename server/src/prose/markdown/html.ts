import { decodeHTML } from "entities/decode";
import type { Edit } from "../../text/span";
import { writePlain } from "../plain/reader";
import type { Writer } from "../writer";

export const BLANK_LINE = /\n[ \t]*\n/g;

/** In UTF-16 units: how far the end of an expression or an element is looked for. */
const FARTHEST_END = 2000;

const TAG_NAME = /<\/?(?:[A-Za-z][\w.-]*(?=[\s/>])|(?=>))/y;
const ATTRIBUTE = /\s+[\w:@#.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>{]+|(?=\{)))?|\s*(?=\{)/y;
const TAG_CLOSE = /\s*\/?>/y;
const PROSE_ATTRIBUTE =
  /(?<![\w.-])(?:alt|title|caption|summary|description|placeholder|aria-label|(?:fig|tbl)[-.](?:cap|alt))\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;

const INLINE_ELEMENTS =
  /^(?:a|abbr|b|bdi|big|cite|del|dfn|em|font|i|ins|mark|nobr|q|s|small|span|strike|strong|time|u|wbr)$/;
const BLOCK_ELEMENTS =
  /^(?:address|article|aside|blockquote|body|br|button|caption|center|d[dlt]|details|div|fig(?:ure|caption)|footer|form|h[1-6r]|head(?:er)?|html|label|legend|li|main|nav|[ou]l|option|p|section|summary|t[dhr]|t(?:able|body|foot|head|itle))$/;

/** The end of a JavaScript expression in braces, or -1. */
export function expressionEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < Math.min(text.length, start + FARTHEST_END); at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

/** The end of the HTML or JSX tag at `start`, or -1. */
export function tagEnd(text: string, start: number): number {
  const after = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : -1;
  };
  for (let at = after(TAG_NAME, start); at >= 0; ) {
    const end = after(TAG_CLOSE, at);
    if (end >= 0) return end;
    at = text[at] === "{" ? expressionEnd(text, at) : after(ATTRIBUTE, at);
  }
  return -1;
}

export function writeEntity(source: string, start: number, end: number, out: Writer): void {
  const entity = source.slice(start, end);
  const text = decodeHTML(entity);
  if (text.endsWith(";") && text.length > 1) out.placeholder(start, end);
  else if (!/^\p{Cf}$/u.test(text)) out.symbol(text, start, end);
}

/** A paragraph of its own from a quoted value, such as a title. */
export function writeValue(source: string, start: number, end: number, out: Writer): void {
  out.aside(() => {
    let position = start;
    for (const entity of source
      .slice(start, end)
      .matchAll(/&#?\w{1,30};|\\["n]|''|\{\{[^{}]*\}\}|\$[^\s$][^$]{0,200}\$/g)) {
      const [text] = entity;
      const at = start + entity.index;
      writePlain(source, position, at, out);
      position = at + text.length;
      if (text[0] === "&") writeEntity(source, at, position, out);
      else if (text.length === 2) out.symbol(text[1] === "n" ? " " : text[1], at, position);
      else out.placeholder(at, position);
    }
    writePlain(source, position, end, out);
    if (source[start - 1] === "'") out.adaptEdits = doubleApostrophes;
  });
}

/** In a string in single quotes, an apostrophe is written twice. */
function doubleApostrophes(edits: Edit[]): Edit[] {
  return edits.map((edit) => ({ ...edit, text: edit.text.replaceAll("'", "''") }));
}

/** The attributes that readers see, of a tag, a shortcode, a code chunk or a Pandoc attribute list. */
export function writeAttributes(source: string, start: number, end: number, out: Writer): void {
  for (const { indices } of source.slice(start, end).matchAll(PROSE_ATTRIBUTE)) {
    const value = indices?.[1] ?? indices?.[2];
    if (value) writeValue(source, start + value[0], start + value[1], out);
  }
}

/** `leaf` is the source of the paragraph that holds the tag, and `leafStart` its offset. */
export function writeTag(
  source: string,
  start: number,
  end: number,
  leaf: string,
  leafStart: number,
  out: Writer,
): void {
  const tag = source.slice(start, end);
  const name = /[\w.-]+/.exec(tag)?.[0] ?? "";
  const closing = tag[1] === "/";
  const before = leaf.slice(0, start - leafStart);
  const after = leaf.slice(end - leafStart, end - leafStart + FARTHEST_END);
  // A capital starts the name of a component; HTML in capitals is old but still about.
  const element = name === name.toUpperCase() && name.length > 1 ? name.toLowerCase() : name;
  const alone = /(?:^|\n)[ \t>]*$/.test(before.slice(-80)) && /^[ \t]*(?:\n|$)/.test(after);
  const paired = closing || (!tag.endsWith("/>") && after.includes(`</${name}>`));
  writeAttributes(source, start, end, out);
  if (INLINE_ELEMENTS.test(element) || (paired && !alone && !BLOCK_ELEMENTS.test(element))) {
    const inline = INLINE_ELEMENTS.test(element);
    if (closing) out.closer(end);
    // Style sheets set neighbouring elements apart.
    if (closing ? /^<\w/.test(after) : !inline && /\p{L}/u.test(out.last)) out.space(start, end);
    if (closing && !inline && /^[ \t]*\n[ \t]*</.test(after)) out.break();
  } else if (alone || BLOCK_ELEMENTS.test(element)) out.break();
  else out.placeholder(start, end);
  if (element === "blockquote") out.quoted = !closing;
}
