// What HTML elements and components mean for the text in them.

import type { Span } from "../../text/span";
import { isLanguageName } from "../languages";
import type { Lookahead } from "../lookahead";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import { BLANK_LINE, FARTHEST_END, writeAttributes } from "./html";

const INLINE_ELEMENTS =
  /^(?:a|abbr|b|bdi|big|cite|del|dfn|em|font|i|ins|mark|nobr|q|s|small|span|strike|strong|time|u|wbr)$/;
const BLOCK_ELEMENTS =
  /^(?:address|article|aside|blockquote|body|br|button|caption|center|d[dlt]|details|div|fig(?:ure|caption)|footer|form|h[1-6r]|head(?:er)?|html|label|legend|li|main|nav|[ou]l|option|p|section|summary|t[dhr]|t(?:able|body|foot|head|itle))$/;
/** HTML's other elements whose content and attributes are for readers. */
const OTHER_ELEMENTS = /^(?:area|audio|colgroup|fieldset|hgroup|iframe|img|input|picture|su[bp]|video)$/;
const PROSE_CONTAINER =
  /^(?:accordion(?:group)?|admonition|alert|aside|callout|cards?|card(?:grid|group)|caution|danger|details|hint|important|info|link|note|notice|steps?|tab(?:s|item)?|tip|warning)$/i;
/** The attributes by which a page says that an element holds code, math or other text that has to stay as it is. */
const NOT_PROSE =
  /\stranslate\s*=\s*["']?no\b|\sclass(?:Name)?\s*=\s*["'][^"']*\b(?:notranslate|code|highlight|language|mermaid|math|katex|terminal|console)\b/;
const EMPHASIS = /^(?:b|dfn|em|i|mark|strong|u)$/;
/** Words that are struck out are often wrong on purpose. */
const INLINE_QUOTATION = /^(?:q|cite|del|s|strike)$/;
/** As the name of an element, a component or a shortcode, or as a class. */
export const BLOCK_QUOTATION = /^(?:(?:block|pull)-?)?quot(?:e|ation)$|^(?:epigraph|verse|testimonial)$/i;
/** Browsers let these run to the end of the page if they are not closed. */
const CONTAINERS = /^(?:html|body|main|article|section|div)$/;
const ROLES: readonly (readonly [RegExp, ParagraphRole])[] = [
  [/^(?:h[1-6]|title|summary|legend)$/, "heading"],
  [/^(?:li|d[dt]|option)$/, "item"],
  [/^t[dh]$/, "cell"],
  [/^(?:fig)?caption$/, "caption"],
];

const LANGUAGE = /(?<![\w.-])(?:xml:)?lang\s*=\s*["']?([\w-]+)/i;
const TAGS = /<(?:(?<close>\/)|(?<open>))(?<name>[A-Za-z][\w.-]*)(?:\s*>|(?=\s)(?![^<>]{0,500}\/>))/g;

/** `leaf` is the paragraph that holds the tag. */
export function writeTag(ahead: Lookahead, { start, end }: Span, leaf: Span, out: Writer): void {
  const { source } = ahead;
  const tag = source.slice(start, end);
  const name = /[\w.-]+/.exec(tag)?.[0] ?? "";
  const closing = tag[1] === "/";
  const before = source.slice(Math.max(leaf.start, start - 80), start);
  const after = source.slice(end, Math.min(leaf.end, end + FARTHEST_END));
  const closer = tag.endsWith("/>") ? -1 : after.indexOf(`</${name}>`);
  // A capital starts the name of a component; HTML in capitals is old but still about. A lone "<P>" is a type.
  const element =
    name === name.toUpperCase() && (name.length > 1 || closing || closer >= 0) ? name.toLowerCase() : name;
  const alone = /(?:^|\n)[ \t>]*$/.test(before) && /^[ \t]*(?:\n|$)/.test(after);
  const endParagraph = () => {
    const role = ROLES.find(([names]) => names.test(element))?.[1];
    const next = role ? (closing ? "text" : role) : out.role;
    out.break();
    out.role = next;
  };
  writeAttributes(source, start, end, out);
  if (!closing) declareElement(ahead, { start, end }, element, out);
  if (!closing && closer >= 0 && EMPHASIS.test(element)) out.emphasis(end, end + closer);
  const inline = INLINE_ELEMENTS.test(element);
  if (inline || ((closing || closer >= 0) && !alone && !BLOCK_ELEMENTS.test(element))) {
    if (closing) out.closer(end);
    // Style sheets set neighbouring elements apart.
    if (closing ? /^<\w/.test(after) : !inline && /\p{L}/u.test(out.last)) out.space(start, end);
    if (closing && !inline && /^[ \t]*\n[ \t]*</.test(after)) endParagraph();
  } else if (alone || BLOCK_ELEMENTS.test(element)) endParagraph();
  else out.placeholder(start, end);
}

function declareElement(ahead: Lookahead, { start, end }: Span, element: string, out: Writer): void {
  const tag = ahead.source.slice(start, end);
  const language = languageIn(tag);
  const isBlockQuotation = BLOCK_QUOTATION.test(element);
  const isQuotation = isBlockQuotation || INLINE_QUOTATION.test(element);
  const isKnown = [INLINE_ELEMENTS, BLOCK_ELEMENTS, OTHER_ELEMENTS, PROSE_CONTAINER].some((one) => one.test(element));
  const isGuessed = !isKnown || NOT_PROSE.test(tag);
  if (!language && !isQuotation && !isGuessed) return;
  const isEmpty = tag.endsWith("/>") || /^(?:img|input|br|hr|meta|link)$/.test(element);
  const unclosedEnd = () => {
    const blank = ahead.find(CONTAINERS.test(element) ? /$/g : BLANK_LINE, end);
    return blank?.start ?? ahead.source.length;
  };
  const closedAt = isEmpty ? end : ahead.closer(TAGS, start)?.end;
  const elementEnd = closedAt ?? unclosedEnd();
  // An unknown tag that nothing closes most often stands for a name, as in "git clone <address>".
  if (isGuessed) out.guess(start, closedAt ?? end);
  if (language) out.language(language, start, elementEnd, "span");
  if (isQuotation) out.quotation(start, elementEnd);
  if (isBlockQuotation) out.blockQuotation(start, elementEnd);
}

/** Whether a component, a shortcode or a class has one of the names that documentation sites give to a box of prose. */
export function holdsProse(name: string): boolean {
  return PROSE_CONTAINER.test(name);
}

/** The language that a tag or a list of attributes declares. That of a code sample is none. */
export function languageIn(attributes: string): string | undefined {
  const name = LANGUAGE.exec(attributes)?.[1];
  return name && isLanguageName(name) ? name : undefined;
}
