// Prose is the text of markup, wherever that stands. Strings, raw text, math, labels and all other code must stay.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Parsed, Parser } from "../../parser";
import { loadParser, type SyntaxNode } from "./syntax-tree";

/** The parser's bindings hold on to the memory of the first instance, so there can be no second. */
let loading: ReturnType<typeof loadParser> | undefined;

function parsed(root: SyntaxNode): Parsed {
  const prose = [""];
  const markup: string[] = [];
  const errors: string[] = [];
  const visit = ({ kind, text = "", error, children }: SyntaxNode, parent: string) => {
    if (error) errors.push(error);
    if (parent === "Markup" && /^(?:Text|Space|SmartQuote)$/.test(kind)) {
      prose[prose.length - 1] += kind === "Space" ? " " : text.replace(/\\(["'])/g, "$1");
      return;
    }
    markup.push(`${kind} ${text}`);
    if (prose.at(-1)) prose.push("");
    for (const child of children) visit(child, kind);
  };
  visit(root, "");
  return { prose, markup, errors };
}

export default {
  extensions: ["typ"],
  // Keywords, units, and the names of functions and arguments, by which the reader knows what their content is.
  keywords:
    /\b(?:none|auto|true|false|show|context|else|while|break|continue|return|import|include)\b|[\w.-]+[([]|https?:|[(,]\s*[\w-]+:/g,
  async parse({ folder, files, home }) {
    loading ??= loadParser(home);
    const parse = await loading;
    return Object.fromEntries(files.map((file) => [file, parsed(parse(readFileSync(join(folder, file), "utf8")))]));
  },
} satisfies Parser;
