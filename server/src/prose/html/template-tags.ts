// Finds the tags of template languages, which may stand anywhere in HTML and so are hidden from its parser.

import type { Span } from "../../text/span";
import { enforceLimit } from "../limits";
import type { Lookahead } from "../lookahead";

/**
 * - value: it prints something, as `{{ name }}` does.
 * - statement: it steers the template, so the text on its two sides may never be shown together.
 * - boundary: the text on its two sides has nothing to do with each other.
 * - space, comment: it prints a space, or nothing.
 */
export interface TemplateTag extends Span {
  readonly kind: "value" | "statement" | "boundary" | "space" | "comment";
}

export type PageSyntax = "html" | "vue" | "svelte";

/** Scripts, styles and comments are passed over, since braces mean other things there. */
const PASSED_OVER = String.raw`<!--|<(?:script|style)(?=[\s>])`;
const ANGULAR_BLOCK = String.raw`(?<![\w@])(?:\} )?@(?:if|else|for|switch|case|default|empty|defer)\b[^{\n]{0,200}\{`;
const OPENERS: Readonly<Record<PageSyntax, RegExp>> = {
  html: new RegExp(String.raw`${PASSED_OVER}|\{\{(?:~?!(?:--)?|-? ?/\*)?|\{[%#]|<%#?|<\?|\$\{|${ANGULAR_BLOCK}`, "gi"),
  vue: new RegExp(String.raw`${PASSED_OVER}|\{\{`, "g"),
  svelte: new RegExp(String.raw`${PASSED_OVER}|\{`, "g"),
};
/** For each opener that is not closed by the brace that pairs with it: its closer, and what kind of tag it makes. */
const DELIMITERS: readonly (readonly [RegExp, RegExp, TemplateTag["kind"]?])[] = [
  [/^<!--/, /-->/g],
  [/^<script/i, /<\/script/gi],
  [/^<style/i, /<\/style/gi],
  [/^\{\{~?!--/, /--~?\}\}/g, "comment"],
  [/^\{\{.*[!*]/, /\}\}/g, "comment"],
  [/^\{#/, /#\}/g, "comment"],
  [/^<%#/, /%>/g, "comment"],
  [/^\{%/, /%\}/g, "statement"],
  [/^<%/, /%>/g, "statement"],
  [/^<\?/, /\?>/g, "statement"],
];
const BRACES = /(?<open>\{)|(?<close>\})|"[^"\n]{0,500}"|'[^'\n]{0,500}'|`[^`]{0,500}`/g;
/** In UTF-16 units. A "{{" or "{%" whose closer is further away is text, as on a page about templates. */
const LONGEST_TAG = 2000;

/** The statements that print something. */
const PRINTING = /^(?:<%[=-]|<\?(?:=|php echo)|\{%-? *(?:(?:trans|translate) +["']|(?:url|now|cycle|echo|firstof) ))/;
/** The statements of Svelte, Handlebars and Go's templates. */
const STEERING = /^\{(?:[#:/]|\{[~-]? *(?:[#^/]|(?:else|end|if|range|with|define|block|template)\b))/;
/** What stands in these blocks is shown to no reader, or is code. */
const HIDDEN_BLOCK = /^\{%-? *(comment|doc|highlight|pygments?|code(?:block)?|schema|javascript|style(?:sheet)?)\s/;
/** By its name such a block fills an attribute or a script of the template that this one extends. */
const BLOCK_OF_CODE =
  /^\{%-? *(block) +(?:\S*[_-])?(?:\w*(?:class(?:es)?|css|styles?|js|scripts?|url|attrs?|attributes)|(?:body|section|page)?id)\b/i;

/** The tags from `start` on, in order. */
export function findTemplateTags(ahead: Lookahead, start: number, syntax: PageSyntax): TemplateTag[] {
  const tags: TemplateTag[] = [];
  for (let opener = ahead.match(OPENERS[syntax], start); opener; ) {
    const span = { start: opener.index, end: opener.index + opener[0].length };
    const { end, kind } = readTag(ahead, span, syntax) ?? { end: span.end };
    if (kind) enforceLimit("pieces", tags.push({ start: span.start, end, kind }));
    opener = ahead.match(OPENERS[syntax], end);
  }
  return tags;
}

function readTag(
  ahead: Lookahead,
  opener: Span,
  syntax: PageSyntax,
): { end: number; kind?: TemplateTag["kind"] } | undefined {
  const { source } = ahead;
  const marks = source.slice(opener.start, opener.end);
  if (marks.includes("@")) return { end: opener.end, kind: "boundary" };
  const [, closer, kind] = DELIMITERS.find(([pattern]) => pattern.test(marks)) ?? [];
  const end = (closer ? ahead.find(closer, opener.end) : ahead.closer(BRACES, opener.start + marks.indexOf("{")))?.end;
  // PHP needs no closer at the end of a file.
  if (end === undefined) return marks === "<?" ? { end: source.length, kind } : undefined;
  if (closer && kind !== "statement") return { end, kind };
  if (syntax === "html" && marks[0] !== "<" && end - opener.start > LONGEST_TAG) return undefined;
  const text = source.slice(opener.start, end);
  const blockEnd = endOfHiddenBlock(ahead, text, end);
  if (blockEnd) return { end: blockEnd, kind: "boundary" };
  const isValue = closer ? PRINTING.test(text) : !STEERING.test(text);
  return { end, kind: isValue ? "value" : /^\{%-? *(?:end)?block\s/.test(text) ? "boundary" : "statement" };
}

function endOfHiddenBlock(ahead: Lookahead, tag: string, tagEnd: number): number | undefined {
  const name = (HIDDEN_BLOCK.exec(tag) ?? BLOCK_OF_CODE.exec(tag))?.[1];
  const closer = name && ahead.find(new RegExp(String.raw`\{%-? *end${name}\b[^%]{0,80}%\}`, "g"), tagEnd);
  if (!closer) return undefined;
  const holdsElements = name === "block" && (ahead.find(/<[a-z]+[\s>]/g, tagEnd)?.start ?? Infinity) < closer.start;
  return holdsElements ? undefined : closer.end;
}
