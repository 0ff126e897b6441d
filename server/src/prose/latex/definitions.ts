import type { Span } from "../../text/span";
import { COMMAND, type Syntax } from "./syntax";

/** What a `\newcommand`, `\def`, `\newenvironment` or their like says. */
export interface Definition {
  readonly kind: "command" | "environment" | "delimiter";
  readonly name: string;
  /** For each parameter, whether it is optional. */
  readonly optional: readonly boolean[];
  /** For an environment, the code that begins it. */
  readonly body: string;
  /** Whether it states that the name was free, and so is not the kernel's or a known package's. */
  readonly fresh: boolean;
}

export interface ParsedDefinition {
  readonly definition?: Definition;
  /** The groups that may hold text which is printed. */
  readonly texts: readonly Span[];
  readonly end: number;
}

const COMMAND_DEFINERS = "(?:new|renew|provide)(?:robust)?(?:command|cmd)|DeclareRobustCommand|[egx]?def|let";
const DOCUMENT_DEFINERS = "(?:New|Renew|Provide|Declare)Document(?:Command|Environment)";
const DELIMITER_DEFINERS = "MakeShortVerb|DefineShortVerb|lstMakeShortInline";

/** Environments that are declared as a variant of one we know: the definer, and the code that they stand for. */
const VARIANTS = new Map([
  ["newtheorem", "\\begin{proof}"],
  ["lstnewenvironment", "\\begin{verbatim}"],
  ["DefineVerbatimEnvironment", "\\begin{verbatim}"],
  ["newtcblisting", "\\begin{verbatim}"],
  ["excludecomment", "\\begin{comment}"],
]);

export const DEFINER = `${COMMAND_DEFINERS}|${DOCUMENT_DEFINERS}|${DELIMITER_DEFINERS}|(?:re)?newenvironment|${[...VARIANTS.keys()].join("|")}`;

/** In UTF-16 units. A longer body is cut, which bounds the work of learning from it. */
const LONGEST_BODY = 2000;

/** Reads what follows the command `definer`, which ends at `start`. */
export function parseDefinition(syntax: Syntax, definer: string, start: number, limit: number): ParsedDefinition {
  const { ahead } = syntax;
  let at = ahead.skip(/\*/y, start);
  const next = (find: (open: number) => (Span & { after: number }) | undefined) => {
    const group = find(syntax.argumentStart(at, limit));
    at = group?.after ?? at;
    return group;
  };
  const braces = () => next((open) => syntax.braces(open, limit, true));
  const brackets = () => next((open) => syntax.brackets(open, limit));
  const command = () =>
    next((open) => {
      const end = ahead.skip(COMMAND, open);
      return end > open && end <= limit ? { start: open, end, after: end } : undefined;
    });

  if (definer.includes("Short")) {
    brackets();
    const [written = "", name = ""] = ahead.match(/\{\\?(\S)\}|\\?(\S)/y, at)?.filter(Boolean) ?? [];
    return {
      definition: { kind: "delimiter", name, fresh: true, optional: [], body: "" },
      texts: [],
      end: at + written.length,
    };
  }
  const nameGroup = braces() ?? command();
  if (!nameGroup) return { texts: [], end: at };
  const name = syntax.text(nameGroup).trim().replace(/^\\/, "");
  const fresh = /^new/i.test(definer);
  const variant = VARIANTS.get(definer);
  if (variant) {
    const groups: Span[] = [];
    for (let group = braces() ?? brackets(); group; group = braces() ?? brackets()) groups.push(group);
    const theorem = definer === "newtheorem";
    const texts = groups.filter((group) => theorem && syntax.source[group.end] === "}");
    const definition = { kind: "environment", name, fresh, optional: [], body: variant } as const;
    return { definition, texts: texts.slice(0, 1), end: at };
  }

  let optional: boolean[] = [];
  if (definer.endsWith("def")) {
    const parameters = ahead.match(/[^{}\n]{0,30}(?=\{)/y, at)?.[0] ?? "";
    optional = Array.from(parameters.matchAll(/(\[?)#\d/g), (parameter) => parameter[1] !== "");
    at += parameters.length;
  } else if (definer === "let") at = ahead.skip(/ ?=/y, at);
  else if (definer.includes("Document")) optional = documentParameters(syntax.text(braces() ?? { start: 0, end: 0 }));
  else {
    const count = brackets();
    const hasDefault = brackets() !== undefined;
    const length = count ? Math.min(9, Math.max(0, Number(syntax.text(count)) || 0)) : 0;
    optional = Array.from({ length }, (_, index) => hasDefault && index === 0);
  }
  const body = braces() ?? command();
  if (!body) return { texts: [], end: at };
  const kind = /environment/i.test(definer) ? "environment" : "command";
  const closing = kind === "environment" ? braces() : undefined;
  const definition = { kind, name, optional, fresh, body: syntax.text(body).slice(0, LONGEST_BODY) } as const;
  return { definition, texts: closing ? [body, closing] : [body], end: at };
}

/** A star or another token counts as a parameter, so it is taken for an optional one that is never given. */
function documentParameters(specification: string): boolean[] {
  const letters = specification.replace(/\{[^{}]*\}|(?<=[dDrR])\S\S|(?<=t)\S/g, "").match(/[a-zA-Z]/g) ?? [];
  return letters.slice(0, 9).map((letter) => !"mvr".includes(letter));
}
