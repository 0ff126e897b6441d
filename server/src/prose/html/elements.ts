// What each element of HTML means for the text in it.

import type { ParagraphRole } from "../paragraph";
import type { Element } from "./parse";

/**
 * - block: it starts and ends a paragraph.
 * - inline: it styles words, or even part of one.
 * - either: style sheets decide. It is taken for inline where it stands in running text.
 * - code: its content is no prose, and it takes the place of a word or of part of one.
 * - object: its content is no prose, and it stands apart from the words around it.
 */
export type Display = "block" | "inline" | "either" | "code" | "object";

function table<Value>(rows: readonly (readonly [Value, string])[]): ReadonlyMap<string, Value> {
  return new Map(rows.flatMap(([value, names]) => names.split(/\s+/).map((name) => [name, value] as const)));
}

const DISPLAYS = table<Display>([
  [
    "block",
    `address article aside base blockquote body caption center col colgroup datalist dd details dialog dir div dl dt fieldset
    figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe legend li link main map
    menu meta nav noframes noscript ol optgroup option p search section select summary table tbody td tfoot th thead title
    tr ul audio video canvas object listing plaintext pre script style textarea xmp`,
  ],
  ["inline", "abbr acronym b bdi bdo big br cite del dfn em i ins mark nobr q ruby s strike strong u wbr"],
  ["either", "a button data font label output picture slot small span template time"],
  ["code", "code kbd samp tt var math"],
  ["object", "area embed img input meter param progress rp rt source sub sup svg track"],
]);
/** In UTF-16 units, with the closing tag. More than this in <sub> or <sup> is a note in small print. */
const LONGEST_INDEX = 24;
const HOLDS_CODE = /^(?:listing|plaintext|pre|script|style|textarea|xmp)$/;
/** The classes that highlighters and the renderers of math and diagrams give to what they show. */
const CODE_CLASS = /(?:^|\s)(?:language-\S+|hljs|sourceCode|math|katex|mermaid)(?:\s|$)/;
const MAYBE_CODE_CLASS = /code|console|terminal|command|highlight|mono|listing|literal|verbatim/i;
/** The attributes by which libraries look up an element's text, or replace it. */
const TRANSLATION_KEY = /^(?:(?:data-|v-|x-)?(?:i18n|l10n)|(?:data|v)-translate|v-t$|t$)/;

const ROLES = table<ParagraphRole>([
  ["heading", "h1 h2 h3 h4 h5 h6 title summary legend"],
  ["item", "li dd dt option"],
  ["cell", "td th"],
  ["caption", "caption figcaption"],
  ["text", "p blockquote"],
]);
/** Words that are struck out are often wrong on purpose. */
const SET_APART = table<"emphasis" | "quotation">([
  ["emphasis", "b dfn em i mark strong u"],
  ["quotation", "blockquote q cite del s strike"],
]);

const classOf = ({ attributes }: Element) => (attributes.get("class") ?? attributes.get("className"))?.value ?? "";

export const roleOf = ({ name }: Element) => ROLES.get(name);
export const setApartAs = ({ name }: Element) => SET_APART.get(name);
export const isComponent = ({ name }: Element) => !DISPLAYS.has(name);

export function displayOf(element: Element): Display {
  if (/^su[bp]$/.test(element.name) && element.end - element.contentStart > LONGEST_INDEX) return "either";
  const display = DISPLAYS.get(element.name) ?? (element.isClosed ? "either" : "object");
  const isCode =
    CODE_CLASS.test(classOf(element)) || (isComponent(element) && /^(?:inline-?)?code$|^kbd$/i.test(element.name));
  return isCode && display !== "block" ? "code" : display;
}

/** Whether nothing in a block is prose. */
export function holdsCode(element: Element): boolean {
  return HOLDS_CODE.test(element.name) || CODE_CLASS.test(classOf(element));
}

/** Whether a program may use the element's text as a key or a value, or show it as code. */
export function isGuessed(element: Element): boolean {
  const { name, attributes } = element;
  if (isComponent(element) || MAYBE_CODE_CLASS.test(classOf(element))) return true;
  // A form sends the text of an option that has no value.
  if (name === "option" && !attributes.has("value")) return true;
  // In HTML an empty "translate" changes nothing, so it is there for gettext.
  const isLookedUp = attributes.has("translate") && !/^(?:yes|no)$/i.test(attributes.get("translate")?.value ?? "");
  return isLookedUp || attributes.has("is") || [...attributes.keys()].some((key) => TRANSLATION_KEY.test(key));
}

/** Undefined where the element leaves it to those around it. */
export function isTranslatable(element: Element): boolean | undefined {
  const value = element.attributes.get("translate")?.value.toLowerCase();
  if (value === "no" || /(?:^|\s)notranslate(?:\s|$)/.test(classOf(element))) return false;
  return value === "yes" || value === "" ? true : undefined;
}
