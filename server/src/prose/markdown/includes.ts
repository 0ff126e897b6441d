// How Markdown's dialects include another document.

import type { Writer } from "../writer";

const PATH = String.raw`(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'{}<>%!]+))`;

/** Each pattern has the path in its last group that matches. A path from the project's root gets its folder in front. */
const INCLUDES: readonly (readonly [pattern: string, folder: string])[] = [
  // MyST.
  [String.raw`^[\x60~:]{3,} ?\{include\}[ \t]+(.*\S)`, ""],
  // Quarto, and the shortcode of many Hugo themes.
  [String.raw`^\{\{[<%] *include +(?:file=)?${PATH}`, ""],
  // mdBook, where a range of lines or an anchor may follow a colon.
  [String.raw`^\{\{ *#include +([^\s:}]+)`, ""],
  // Jekyll, and the include-markdown plug-in of MkDocs.
  [String.raw`^\{%-?\s*include(?:_relative|-markdown)\s+${PATH}`, ""],
  [String.raw`^\{%-?\s*include\s+([\w./-]+)`, "/_includes/"],
  // Jinja, Nunjucks and GitBook.
  [String.raw`^\{%-?\s*include\s+["']([^"'\n]+)`, "/"],
  // Python-Markdown's snippets, on one line or listed between two, and markdown-include.
  [String.raw`^-+8<-+[ \t]+["']([^"':\n]+)`, "/"],
  [String.raw`^[ \t]*([\w./][^\s:]*)(?<=-8<-+[ \t]*\n[^<]{1,2000})`, "/"],
  [String.raw`^\{! *([^\s!]+)`, "/"],
  // VitePress and VuePress.
  [String.raw`^<!--\s*@include:\s*([^\s{#]+?)(?=[\s{#]|-->)`, ""],
  // DocFX.
  [String.raw`^\[!(?:INCLUDE|include) *\[[^\]]*\]\(([^)\s#]+)`, ""],
  // Obsidian.
  [String.raw`^!\[\[([^\]|#]+)`, "/"],
  // MDX.
  [String.raw`^import \w+(?:, *\{[^{}]*\})? from ["']([^"'\n]+\.mdx?)["']`, ""],
];
const PATTERNS = INCLUDES.map(([pattern, folder]) => [new RegExp(pattern, "gm"), folder] as const);
/** The names that sites give their root folder. */
const ROOT = /^(?:@site|@|~)\//;

/** Notes the documents that a tag, a directive or a statement includes. */
export function noteIncludes(markup: string, out: Writer): void {
  if (!/include|import|8<|^\{!|^!\[\[/i.test(markup)) return;
  for (const [pattern, folder] of PATTERNS) {
    for (const match of markup.matchAll(pattern)) {
      const path = match.findLast((group) => group !== undefined) ?? "";
      out.input((folder + path.replace(ROOT, "/")).replace(/^\/+/, "/"));
    }
  }
}
