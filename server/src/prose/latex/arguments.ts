import type { Span } from "../../text/span";
import type { ArgumentRole, Command, Parameter } from "./roles";
import { COMMAND, type Group, type Syntax } from "./syntax";

export interface Argument extends Group, Parameter {}

/** A star, and beamer's overlays: `<2->`, `<+->`, `<handout:0>`. */
const MODIFIERS = /\*?(?:<(?:[-+.\d]|[a-z]+[:@])[^<>\n]{0,40}>)?/y;
const PARENTHESES = /\([^()\n]{0,20}\)(?=[[{(])/y;
/** What is being typed in an argument that is not closed yet. */
const HALF_TYPED = /\{[^\s{}]*/y;
const SHORT_ROLES: readonly ArgumentRole[] = ["skip", "math", "code", "verbatim", "language"];
const MOST_ARGUMENTS = 9;

/** The arguments that follow a command's name, as far as they are there, and the offset after them. */
export function readArguments(
  syntax: Syntax,
  { parameters, rest }: Pick<Command, "parameters" | "rest">,
  start: number,
  limit: number,
): { list: Argument[]; end: number } {
  const { ahead, source } = syntax;
  const list: Argument[] = [];
  let end = Math.min(limit, ahead.skip(MODIFIERS, start));
  const take = (role: ArgumentRole, group: Group | undefined, parameter?: Parameter) => {
    if (group) list.push({ ...parameter, ...group, role });
    end = group?.after ?? end;
    return group !== undefined;
  };
  const next = () => syntax.argumentStart(end, limit);
  const braces = (role: ArgumentRole) => syntax.braces(next(), limit, !SHORT_ROLES.includes(role));

  for (const parameter of parameters) {
    const { role, optional } = parameter;
    if (optional) {
      take(role, syntax.brackets(next(), limit), parameter);
      continue;
    }
    do end = Math.min(limit, ahead.skip(PARENTHESES, end));
    while (take("options", syntax.brackets(next(), limit)));
    const group = (role === "verbatim" && syntax.verbatim(next(), limit)) || braces(role);
    if (take(role, group, parameter)) continue;
    if (SHORT_ROLES.includes(role)) {
      const open = next();
      const after = ahead.skip(source[open] === "\\" ? COMMAND : HALF_TYPED, open);
      if (after > open && after <= limit) end = after;
      if (source[open] === "\\") continue;
    }
    return { list, end };
  }
  while (rest && list.length < MOST_ARGUMENTS) {
    // After an argument, brackets that stand apart are more likely the text's own.
    const bracket = list.some((argument) => !argument.optional) ? end : next();
    const optionalRole = rest === "prose" ? "guess" : rest;
    if (!take(rest, braces(rest)) && !take(optionalRole, syntax.brackets(bracket, limit))) break;
  }
  return { list, end };
}

const PROSE_KEY =
  /(?<![\w-])(?:caption|(?:pdf|sub|frame)?title|pdfsubject|description|alt|long|first|plural|name|[xyz]label)\s*=\s*/g;

/** The values in a list of options that are printed as text. */
export function proseValues(syntax: Syntax, options: Span): Span[] {
  const values: Span[] = [];
  for (const key of syntax.text(options).matchAll(PROSE_KEY)) {
    const start = options.start + key.index + key[0].length;
    if (start < (values.at(-1)?.end ?? 0)) continue;
    const value = valueAt(syntax, start, options.end);
    // A name may as well be that of a node or a counter.
    if (!key[0].startsWith("name") || /^\p{Lu}\p{Ll}+$/u.test(syntax.text(value))) values.push(value);
  }
  return values;
}

function valueAt(syntax: Syntax, start: number, limit: number): Span {
  const bareEnd = () =>
    Math.min(limit, syntax.ahead.skip(/(?:\$[^$\n]{0,200}\$|[^,\]{}\n]|\{[^{}\n]*\}){0,2000}/y, start));
  return syntax.braces(start, limit, true) ?? { start, end: bareEnd() };
}

const TEXT_IN_MATH =
  /\\[\\%]|%.*|([_^] ?\{? ?)?\\(?:(?:short)?intertext|text(?:rm|it|bf|sf|up|normal)?|[mh]box|tag\*?|emph|footnote|thanks|caption|addlegendentry(?:expanded)?)\s*(?=\{)|\bnode\b(?:\s|at\b|\[[^\]]{0,300}\]|\([^()]{0,100}\)){0,30}(?=\{)|(?<![\w-])(?<label>[xyz]label|title)\s*=\s*|(?<list>\\legend|\b(?:legend entries|[xyz]ticklabels)\s*=)\s*(?=\{)/g;

/** The comments in math or in a picture, and the groups in it that are set as text. */
export function textWithin(syntax: Syntax, region: Span): { comments: Span[]; texts: Span[] } {
  const comments: Span[] = [];
  const texts: Span[] = [];
  for (const { 0: match, 1: script, index, groups } of syntax.text(region).matchAll(TEXT_IN_MATH)) {
    const start = region.start + index;
    const end = start + match.length;
    if (start < (texts.at(-1)?.end ?? 0)) continue;
    if (match[0] === "%") comments.push({ start, end });
    if (/^(?:%|\\[\\%])/.test(match)) continue;
    const group = groups?.label ? valueAt(syntax, end, region.end) : syntax.braces(end, region.end, false);
    for (const text of !group ? [] : groups?.list ? itemsOf(syntax, group) : [group]) {
      // One word as a subscript is an abbreviation, as in x_{\text{eff}}.
      if ((script ? /\p{L}\s+\p{L}/u : /\p{L}\p{Ll}/u).test(syntax.text(text))) texts.push(text);
    }
  }
  return { comments, texts };
}

function itemsOf(syntax: Syntax, list: Span): Span[] {
  const items: Span[] = [];
  for (let start = list.start; start < list.end; ) {
    const end = syntax.outsideGroups(",", start, list.end) ?? list.end;
    items.push({ start, end });
    start = end + 1;
  }
  return items;
}
