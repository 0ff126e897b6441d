// Asciidoctor converts each file to HTML, whose elements say what is prose.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Processor from "@asciidoctor/core";
import { type DefaultTreeAdapterMap, parse } from "parse5";
import type { Parsed, Parser } from "../../parser";

const asciidoctor = Processor();
const CONDITION = /^(?:(?:ifn?def|endif)::[^[\n]*\[\]|ifeval::\[.*\])\r?\n/gm;
const BARE_REFERENCE = /<<([\w#.-]+)>>/g;
const INLINE_MATH = /\\\$.+?\\\$|\\\(.+?\\\)/g;
const CODE = /^(?:pre|code|kbd|script|style)$/;
const INLINE = /^(?:a|em|strong|span|mark|b|i)$/;
/** The names of authors and sources, the revision, and the labels that Asciidoctor writes itself. */
const NOT_PROSE_CLASSES = /\b(?:details|attribution|icon|menuseq|menuref|button|stemblock)\b/;
const PROSE_ATTRIBUTES = /^(?:alt|title)$/;

function convert(folder: string, file: string): { html: string; errors: string[] } {
  const logger = asciidoctor.MemoryLogger.create();
  asciidoctor.LoggerManager.setLogger(logger);
  const source = readFileSync(join(folder, file), "utf8")
    // Without its conditions, every branch of a document shows.
    .replace(CONDITION, "")
    // Asciidoctor would give a cross reference without a text that of its target, which is no prose of this place.
    .replace(BARE_REFERENCE, "<<$1,§>>");
  const attributes = {
    docdir: dirname(join(folder, file)),
    experimental: "",
    nofooter: "",
    "skip-front-matter": "",
    "stylesheet!": "",
    "toc!": "",
  };
  const document = asciidoctor.load(source, { safe: "safe", base_dir: folder, standalone: true, attributes });
  // What is passed through is HTML or the like, and no prose of the document.
  for (const block of document.findBy({ context: "pass" }))
    Object.assign(block, { context: "literal", node_name: "literal" });
  const html = String(document.convert()).replace(INLINE_MATH, "<code>$&</code>");
  return { html, errors: logger.getMessages().map((message) => message.getText()) };
}

function readHtml(html: string) {
  const page = {
    prose: [""],
    optional: [] as string[],
    markup: [] as string[],
    ids: [] as string[],
    links: [] as string[],
  };
  const visit = (node: DefaultTreeAdapterMap["childNode"], isCode: boolean) => {
    if ("value" in node && isCode) page.markup.push(node.value);
    else if ("value" in node) page.prose[page.prose.length - 1] += node.value;
    if (!("tagName" in node) || node.tagName === "head") return;
    page.markup.push(`<${node.tagName}>`);
    for (const { name, value } of node.attrs) {
      if (name === "id") page.ids.push(value);
      if (name === "href" && /^(?![a-z]+:\/\/).*#./.test(value)) page.links.push(value);
      // An id that starts with an underscore was made from a heading.
      if (PROSE_ATTRIBUTES.test(name)) page.optional.push(value);
      else if (!/^(?:id=|href=#)_/.test(`${name}=${value}`)) page.markup.push(`${name}=${value}`);
    }
    const classes = node.attrs.find(({ name }) => name === "class")?.value ?? "";
    const holdsCode = isCode || CODE.test(node.tagName) || NOT_PROSE_CLASSES.test(classes);
    if (!INLINE.test(node.tagName) || holdsCode) page.prose.push("");
    for (const child of node.childNodes) visit(child, holdsCode);
    if (!INLINE.test(node.tagName) || holdsCode) page.prose.push("");
  };
  for (const node of parse(html).childNodes) visit(node, false);
  return page;
}

export default {
  extensions: ["adoc", "asciidoc"],
  keywords:
    /^\[.*\]\s*$|^:!?[\w-]+!?:|\{[\w-]+\}|\b[a-z\d]+::?(?=[^\s[]*\[)|\w+(?==)|\b(?:tag|end)::|&\w+;|<\/?\w+>|\b(?:NOTE|IMPORTANT|WARNING|CAUTION|https?)\b/gm,
  async parse({ folder, files }) {
    const pages = files.map((file) => {
      const { html, errors } = convert(folder, file);
      return { file, errors, ...readHtml(html) };
    });
    // A file may be part of a larger document, so a link may lead to any of them.
    const ids = new Set(pages.flatMap((page) => page.ids));
    return Object.fromEntries(
      pages.map(({ file, prose, optional, markup, errors, links }): [string, Parsed] => {
        const broken = links.filter((link) => !ids.has(link.slice(link.indexOf("#") + 1)));
        const all = [...errors, ...broken.map((link) => `nothing has the id of ${link}`)];
        return [file, { prose: prose.filter((text) => text.trim()), optional, markup, errors: all }];
      }),
    );
  },
} satisfies Parser;
