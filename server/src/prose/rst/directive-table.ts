import type { RstLine } from "./lines";

export interface DirectiveShape {
  /**
   * - body: the body starts right after the name.
   * - version: the same, after one word.
   * - unknown: a heading if it is plain words.
   */
  readonly argument: "code" | "heading" | "caption" | "body" | "version" | "unknown";
  /**
   * - entries: a line each, with prose only in "Title <target>".
   * - unknown: prose if it starts like a sentence.
   */
  readonly body: "prose" | "quotation" | "caption" | "cells" | "csv" | "glossary" | "entries" | "code" | "unknown";
}

const ROWS: [DirectiveShape["argument"], DirectiveShape["body"], string][] = [
  [
    "body",
    "prose",
    "attention caution danger error hint important note tip warning seealso todo replace header footer",
  ],
  ["body", "prose", "compound hlist impl-detail"],
  ["body", "quotation", "epigraph highlights pull-quote"],
  ["version", "prose", "versionadded versionchanged versionremoved deprecated version-added version-changed"],
  ["version", "prose", "version-removed version-deprecated"],
  ["heading", "prose", "admonition topic sidebar rubric contents centered title dropdown card grid-item-card"],
  ["caption", "prose", "table"],
  ["caption", "cells", "list-table flat-table"],
  ["caption", "csv", "csv-table"],
  ["code", "caption", "figure"],
  ["code", "glossary", "glossary"],
  ["code", "entries", "toctree"],
  ["code", "prose", "only ifconfig container class rst-class cssclass meta tabs tab-set grid"],
  ["unknown", "prose", "tab tab-item group-tab"],
  ["code", "prose", "grid-item module function method attribute property data exception decorator classmethod"],
  ["code", "prose", "staticmethod type option cmdoption envvar confval describe object automodule autoclass"],
  ["code", "prose", "autofunction automethod autoattribute autodata autoexception"],
  ["code", "code", "code code-block sourcecode code-tab parsed-literal literalinclude include raw math highlight"],
  ["code", "code", "doctest testcode testoutput testsetup testcleanup ipython jupyter-execute plot prompt graphviz"],
  ["code", "code", "graph digraph uml mermaid productionlist autosummary index image unicode date role default-role"],
  ["code", "code", "sectionauthor moduleauthor codeauthor acks bibliography spelling spelling:word-list"],
];

const SHAPES = new Map(
  ROWS.flatMap(([argument, body, names]) => names.split(" ").map((name) => [name, { argument, body }] as const)),
);

export function shapeOf(name: string): DirectiveShape {
  // The directives of a domain, such as "py:class" or "http:get", describe an object.
  return (
    SHAPES.get(name) ??
    (name.includes(":") ? { argument: "code", body: "prose" } : { argument: "unknown", body: "unknown" })
  );
}

export function startsLikeProse(body: readonly RstLine[]): boolean {
  const line = body.find((line) => line.text)?.text.slice(0, 300) ?? "";
  // A literal or a role stands for a word.
  const text = line.replace(/``[^`]+``|(?::[\w:-]+:)?`[^`]+`_{0,2}/g, "It").replace(/\*(?! )|(?<=\S)\*/g, "");
  return /^(?:\.\. [\w:-]+::|(?:[-*] )?\p{Lu}[\p{Ll}'’]*[,.:]? \S+ \S)/u.test(text) && !/ = |[{};]$/.test(text);
}

export function isPlainTitle(argument: string): boolean {
  return /^\p{Lu}\p{Ll}*(?:,? [\p{L}'’-]+){2,}[.?!]?$/u.test(argument);
}

export const PROSE_OPTIONS = /^(?:alt|caption|title|subtitle|synopsis|description)$/;

/** Fields whose value is a type, a name or a setting. */
export const CODE_FIELDS =
  /^(?:[rvy]?type|vartype|kwtype|paramtype|meta|default|value|authors?|organization|address|contact|version|revision|date|copyright|tocdepth|keywords|tags|slug|category|template)(?: |$)/i;
