// Shortcodes, blocks between colons and Pandoc's tables: markup whose content goes on after the line that opens it.

import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import type { Writer } from "../writer";
import { BLOCK_QUOTATION, holdsProse, languageIn } from "./elements";
import { BLANK_LINE } from "./html";

const DIVISIONS = /(?<!:):{3,}(?<=^[ \t>\ufeff]*:+)(?:(?<close>[ \t]*$)|(?<open>)(?!:))/gm;
/** Quarto's and Pandoc's own classes. */
const LAYOUT_CLASS =
  /^(?:callout-\w+|columns?(?:-[\w-]+)?|panel-tabset|content-(?:visible|hidden)|notes|incremental|nonincremental|fragment)$/;
/** The tags of Liquid and Jinja that print what they hold as it is. */
const CONTROL_TAG = /^(?:if|ifversion|unless|case|for|raw|block)$/;
const SHORTCODES = /\{(?:\{[<%]|%)-?\s*(?:(?<close>\/ *|end)|(?<open>))(?<name>[\w-]+(?:\/[\w-]+)*)/g;
const SHORTCODE = new RegExp(SHORTCODES, "y");
const BRACES = /(?<open>\{)|(?<close>\})/g;

/** The line that opens a block between colons. */
export function declareDivision(ahead: Lookahead, { start, end }: Span, out: Writer): void {
  const line = ahead.source.slice(start, end);
  const language = languageIn(line);
  const classes = line.match(/(?<=^:+ *\{?|[{ ]\.)[\w-]+/g) ?? [];
  const isQuotation = classes.some((name) => BLOCK_QUOTATION.test(name));
  const isUnknown = classes.length > 0 && !classes.some((name) => holdsProse(name) || LAYOUT_CLASS.test(name));
  if (!language && !isQuotation && !isUnknown) return;
  const closer = ahead.closer(DIVISIONS, start);
  const divisionEnd = closer?.end ?? ahead.source.length;
  if (language) out.language(language, start, divisionEnd, "span");
  if (isQuotation) out.blockQuotation(start, divisionEnd);
  // The directives of mkdocstrings look the same, and end with their paragraph.
  if (isUnknown) out.guess(start, (closer ?? ahead.find(BLANK_LINE, end))?.end ?? Infinity);
}

/** A Hugo shortcode, or a tag of Liquid, Jinja or Markdoc. Its arguments are code, and so may its content be. */
export function declareShortcode(ahead: Lookahead, { start, end }: Span, out: Writer): void {
  out.guess(start, end);
  const { name, close } = ahead.match(SHORTCODE, start)?.groups ?? {};
  if (!name || close || holdsProse(name) || CONTROL_TAG.test(name)) return;
  const closer = ahead.closer(SHORTCODES, start);
  if (!closer) return;
  out.guess(start, closer.end);
  if (!BLOCK_QUOTATION.test(name)) return;
  out.quotation(start, closer.end);
  out.blockQuotation(start, closer.end);
}

/** A template's tag or an expression of MDX that does not end in its paragraph, and so is read as text. */
export function declareOpenBrace(ahead: Lookahead, start: number, out: Writer): void {
  out.guess(start, ahead.closer(BRACES, start)?.end ?? start);
}

const GRID_RULE = /^[ \t>]*\+[-=:]{2,}(?:\+[-=:]+)*\+[ \t]*$/m;
const COLUMN_RULE = /^-{2,}(?: +-{2,})+\s*$/;
/** In UTF-16 units: how far the line that closes a table with blank lines between its rows is looked for. */
const LONGEST_TABLE = 10_000;

/**
 * The cells of Pandoc's grid, simple and multiline tables are told by their columns, which a longer word would shift.
 * `header` is where the text starts that stands right above `block`.
 */
export function guessAlignedTable(ahead: Lookahead, block: Span, header: number, out: Writer): void {
  const text = ahead.source.slice(block.start, block.end);
  if (GRID_RULE.test(text)) out.guess(block.start, block.end);
  if (!COLUMN_RULE.test(text)) return;
  const lastRule = ahead.find(/\n[ \t>]*-{2,}[- \t]*$/gm, block.end);
  const end = lastRule && lastRule.end - block.end < LONGEST_TABLE ? lastRule : ahead.find(BLANK_LINE, block.end);
  out.guess(header, end?.end ?? Infinity);
}
