// MyST by its reference parser. The source of a directive or a role that it does not know must not change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mystParse } from "myst-parser";
import type { Parsed, Parser } from "../../parser";
import { withEscapedPrices } from "../markdown/prices";

interface MystNode {
  readonly type: string;
  readonly name?: string;
  readonly args?: string;
  readonly value?: string;
  readonly children?: readonly MystNode[];
}

/** The directives of Sphinx and sphinx-design whose body is Markdown, and which this parser leaves to plug-ins. */
const SPHINX_DIRECTIVE =
  /^(?:version(?:added|changed|removed)|deprecated|topic|rubric|container|only|figure-md|toggle|card|card-carousel|grid(?:-item(?:-card)?)?|tab(?:-set|-item|bed)?|exercise|solution|prf:\w+)$/;
/** Positions move, and the source of what was parsed is in the children again. */
const LEFT_OUT = new Set(["position", "children", "key"]);
/** This parser does not look into HTML. */
const HTML_MARKUP = /(<(?:pre|code|script|style)\b[\s\S]*?<\/(?:pre|code|script|style)>|<[^>]*>)/;
/** In Sphinx every role that refers to something may be written as "text <target>". */
const LINK_TITLE = /(?<=^(?:identifier|label|value)=")[^<>]+(?= <[^<>]+>"$)/;
const SHOWN_KEY = /^(\w*(?:title|description|abstract) *:).*(?:\n+ .*)*/gim;

function parsed(source: string): Parsed {
  const prose: string[] = [];
  const optional: string[] = [];
  const markup: string[] = [];
  const visit = (node: MystNode) => {
    const { type, name = "", args = "", value = "" } = node;
    let { children } = node;
    if (type === "mystDirective" && !children && SPHINX_DIRECTIVE.test(name)) {
      optional.push(args);
      markup.push(...(value.match(/^:[\w-]+:.*/gm) ?? []));
      children = mystParse(value.replace(/^:[\w-]+:.*/gm, "")).children;
    }
    if (type === "text") prose.push(value);
    else if (type === "html") {
      for (const [index, part] of value.split(HTML_MARKUP).entries()) (index % 2 ? markup : optional).push(part);
    } else if (children && /^myst(?:Directive|Role)$/.test(type)) markup.push(name);
    else {
      for (const [key, given] of Object.entries(node)) {
        if (key === "alt" || key === "title") optional.push(String(given));
        else if (!LEFT_OUT.has(key)) markup.push(`${key}=${JSON.stringify(given)}`.replace(LINK_TITLE, ""));
      }
    }
    for (const child of children ?? []) visit(child);
  };
  const frontMatter = /^---\n[\s\S]*?\n---\n/.exec(source)?.[0] ?? "";
  markup.push(frontMatter.replace(SHOWN_KEY, "$1"));
  visit(mystParse(withEscapedPrices(source.slice(frontMatter.length))));
  return { prose, optional, markup, errors: [] };
}

export default {
  extensions: ["md"],
  keywords: /^ *:?[\w-]+:|\{[\w:-]+\}|<\/?\w+|[\w-]+=|&\w+;|\\[a-zA-Z]+|https?:/gm,
  parse: async ({ folder, files }) =>
    Object.fromEntries(files.map((file) => [file, parsed(readFileSync(join(folder, file), "utf8"))])),
} satisfies Parser;
