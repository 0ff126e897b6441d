import { writeValue } from "../values";
import type { Writer } from "../writer";

export const BLANK_LINE = /\n[ \t]*\n/g;

/** In UTF-16 units: how far the end of an expression or an element is looked for. */
export const FARTHEST_END = 2000;

const TAG_NAME = /<\/?(?:[A-Za-z][\w.-]*(?=[\s/>])|(?=>))/y;
const ATTRIBUTE = /\s+[\w:@#.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>{]+|(?=\{)))?|\s*(?=\{)/y;
const TAG_CLOSE = /\s*\/?>/y;
const PROSE_ATTRIBUTE =
  /(?<![\w.-])(?:alt|title|caption|summary|description|placeholder|aria-label|(?:fig|tbl|lst)[-.](?:s?cap|alt))\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;

/** The names of the elements and components, in any case, and of the shortcodes, whose content is no prose. */
export const CODE_ELEMENT = `pre|script|style|svg|math|mermaid|(?:ka|la)tex|(?:inline|block)math|terminal|snippet|sandpack|syntaxhighlighter|prism|(?:inline|live|source)?code(?:-?(?:block|snippet|sample|example|editor|box|fence))?`;
export const CODE_SHORTCODE = `(?:source)?code(?:[-_]?(?:block|snippet|sample|example|toggle))?|highlight|prettify|terminal|console|shell|mermaid|plantuml|graphviz|math|katex`;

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

/** The attributes that readers see, of a tag, a shortcode, a code chunk or a Pandoc attribute list. */
export function writeAttributes(source: string, start: number, end: number, out: Writer): void {
  for (const { indices } of source.slice(start, end).matchAll(PROSE_ATTRIBUTE)) {
    const value = indices?.[1] ?? indices?.[2];
    if (value) writeValue(source, start + value[0], start + value[1], out);
  }
}
