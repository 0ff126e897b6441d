export interface DirectiveShape {
  /**
   * - body: the body starts right after the name.
   * - version: the same, after one word.
   * - input: the path of a file that is part of the document.
   * - unknown: a heading if it reads like words.
   */
  readonly argument: "code" | "heading" | "caption" | "body" | "version" | "input" | "unknown";
  /**
   * - entries: a document in each line, with prose only in "Title <target>".
   * - words: the words that the spelling extension of Sphinx allows in this document.
   * - unknown: each paragraph is prose if it reads like words.
   */
  readonly body:
    | "prose"
    | "quotation"
    | "caption"
    | "cells"
    | "csv"
    | "glossary"
    | "entries"
    | "words"
    | "code"
    | "unknown";
  /** Whether all that we read in it is only guessed to be prose. */
  readonly isGuessed?: boolean;
}

/** Those of Docutils, Sphinx, sphinx-design and sphinx-tabs, and the common ones that hold code. */
const ROWS: [DirectiveShape["argument"], DirectiveShape["body"], string][] = [
  ["body", "prose", "attention caution danger error hint important note tip warning seealso todo"],
  ["body", "prose", "replace header footer compound hlist"],
  ["body", "quotation", "epigraph highlights pull-quote"],
  ["version", "prose", "versionadded versionchanged versionremoved deprecated version-added version-changed"],
  ["version", "prose", "version-removed version-deprecated"],
  ["heading", "prose", "admonition topic sidebar rubric contents centered title dropdown card grid-item-card"],
  ["caption", "prose", "table"],
  ["caption", "cells", "list-table"],
  ["caption", "csv", "csv-table"],
  ["code", "caption", "figure"],
  ["code", "glossary", "glossary"],
  ["code", "entries", "toctree"],
  ["input", "code", "include"],
  ["code", "words", "spelling spelling:word-list"],
  ["code", "prose", "only ifconfig container class rst-class cssclass meta tabs tab-set grid"],
  ["unknown", "prose", "tab tab-item group-tab"],
  ["code", "prose", "grid-item module function method attribute property data exception decorator classmethod"],
  ["code", "prose", "staticmethod type option cmdoption envvar confval describe object automodule autoclass"],
  ["code", "prose", "autofunction automethod autoattribute autodata autoexception"],
  ["code", "code", "code code-block sourcecode code-tab parsed-literal literalinclude raw math highlight"],
  ["code", "code", "doctest testcode testoutput testsetup testcleanup ipython jupyter-execute plot prompt graphviz"],
  ["code", "code", "graph digraph uml mermaid productionlist autosummary index image unicode date role default-role"],
  ["code", "code", "sectionauthor moduleauthor codeauthor acks bibliography"],
];

const SHAPES = new Map(
  ROWS.flatMap(([argument, body, names]) => names.split(" ").map((name) => [name, { argument, body }] as const)),
);

export function shapeOf(name: string): DirectiveShape {
  const known = SHAPES.get(name);
  if (known) return known;
  // The directives of a domain, such as "py:class" or "http:get", describe an object.
  if (name.includes(":"))
    return { argument: "code", body: "prose", isGuessed: !/^(?:py|c|cpp|js|rst|std):/.test(name) };
  return { argument: "unknown", body: "unknown", isGuessed: true };
}

export const PROSE_OPTIONS = /^(?:alt|caption|title|subtitle|synopsis|description)$/;

/** The fields with which Sphinx describes a function. Any other may be a setting that a tool reads. */
export const PROSE_FIELDS =
  /^(?:param|parameter|arg|argument|key|keyword|kwarg|kwparam|tparam|[ic]?var|returns?|retval|yields?|raises?|except|exception|throws)(?: |$)/;

/** Fields whose value is a type, a name or a setting. */
export const CODE_FIELDS =
  /^(?:[rvy]?type|vartype|kwtype|paramtype|meta|default|value|authors?|organization|address|contact|version|revision|date|copyright|tocdepth|keywords|tags|slug|category|template)(?: |$)/i;
