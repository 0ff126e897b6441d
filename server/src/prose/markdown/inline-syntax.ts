import type { InlineContext, MarkdownConfig } from "@lezer/markdown";
import { CODE_ELEMENT, CODE_SHORTCODE, expressionEnd, tagEnd } from "./html";

/** By first character. */
const SPANS: Readonly<Record<string, readonly (readonly [node: string, pattern: RegExp])[]>> = {
  $: [
    ["Math", /\$\$[\s\S]{1,4000}?\$\$/y],
    ["Math", /\$`[^`]+`\$/y],
    // Pandoc's rule, which leaves prices alone.
    ["Math", /\$(?!\s)(?:[^$\\`]|\\[\s\S]){1,1000}(?<!\s)\$(?!\d)/y],
    ["Math", /\$ (?=[^$]{0,200}[\\^_=])[^$`]{1,1000} \$/y],
  ],
  // A tab stands for the carriage return of a Windows line ending.
  " ": [["HardBreak", /(?<! ) {2,}\t?\n/y]],
  "\\": [
    ["HardBreak", /\\\t?\n/y],
    ["Math", /\\{1,2}\([\s\S]{1,1000}?\\\)/y],
    ["Math", /\\{1,2}\[(?=[^\]]{0,200}(?:\\[a-z]|[\^_=]))[\s\S]{1,2000}?\\\]/y],
    ["Latex", /\\begin\{([a-zA-Z]+\*?)\}[\s\S]{1,4000}?\\end\{\1\}/y],
    ["Opaque", /\\@ref\([^)\s]{1,200}\)/y],
    ["Latex", /\\[a-zA-Z]{2,30}\*?(?:\[[^[\]]{0,200}\]){0,2}(?:\{(?:[^{}`]|\{[^{}`]{0,200}\}){0,2000}\}){1,9}/y],
  ],
  "%": [["Comment", /(?<![\w%])%%(?!%)[\s\S]{1,2000}?%%/y]],
  "=": [["Highlight", /(?<![\w=])==(?![\s=])[^=]{1,2000}(?<!\s)==(?![\w=])/y]],
  "{": [
    ["Comment", /\{\/\*[\s\S]{0,2000}?\*\/\}|\{#\s[^#]{0,2000}#\}/y],
    ["Comment", /\{%-? *comment *-?%\}[\s\S]{0,2000}?\{%-? *endcomment *-?%\}/y],
    [
      "CodeElement",
      new RegExp(String.raw`\{\{[<%] *(${CODE_SHORTCODE})[\s>%][^]{0,2000}?\{\{[<%] */ *\1 *[>%]\}\}`, "y"),
    ],
    ["CodeElement", new RegExp(String.raw`\{%-? *(${CODE_SHORTCODE})[\s%][^]{0,2000}?\{%-? *end\1 *-?%\}`, "y")],
    ["Template", /\{\{[^{}]{0,2000}\}\}\}?|\{%[^%]{0,2000}%\}/y],
    ["Include", /\{! *[^\s!]{1,500}[^!\n]{0,200}!\}/y],
    ["Attributes", /\{(?:: *| *(?=[#.][\w-]|[\w-]+=|=\w+\}|-\}))[^{}]{1,1000}\}/y],
    ["Role", /\{[\w.:+-]{1,100}\}`[^`]{1,500}`/y],
    ["Opaque", /\{[\w.:-]{1,100}\}/y],
  ],
  "-": [["Include", /(?<![^\n \t>])-{1,4}8<-+(?:[ \t]+\S.*)?/y]],
  "[": [
    ["Include", /\[!include *\[[^[\]]{0,200}\]\([^()]{1,500}\) *\]/iy],
    ["WikiLink", /\[\[[^[\]\n]{1,500}\]\]/y],
    ["FootnoteMark", /\[\^[^\]\s]{1,100}\]/y],
    ["Alert", /\[![A-Za-z][\w|-]{0,40}\][+-]?(?![([])/y],
    ["Opaque", /\[-?@[^\s\]]+(?:[,;] [^\]]{0,200})?\](?![([])|\[TOC\]/y],
  ],
  "!": [["Embed", /!\[\[[^[\]\n]{1,500}\]\]/y]],
  "^": [
    ["InlineFootnote", /\^\[(?:[^[\]]|\[[^[\]]{0,500}\]){1,2000}\]/y],
    // Obsidian's name for a block.
    ["Hidden", /(?<!\S)\^[\w-]{1,100}(?=[ \t]*(?:\n|$))/y],
  ],
  // A link's target with a template in it may hold spaces.
  "(": [["Hidden", /(?<=\])\([^()\s]{0,200}\{[{%](?:[^()\n]|\([^()\n]*\)){1,500}\)/y]],
  "<": [
    [
      "CodeElement",
      new RegExp(String.raw`<(${CODE_ELEMENT}|kbd|samp|tt|var)(?:\s[^>]{0,500})?(?<!/)>[^]{0,4000}?</\1>`, "iy"),
    ],
    ["Comment", /<!--[\s\S]{0,500}?-->/y],
    ["Opaque", /<%[\s\S]{0,2000}?%>/y],
    ["Script", /<(su[bp])>[^\s<]{0,20}<\/\1>/iy],
  ],
  h: [["Opaque", /\bhttps?:\/\/(?:[^\s<>()[\]`"]|\([^\s<>()]{0,200}\)){1,2000}(?<![.,;:!?*_~'])/y]],
};

/** The spans that hold Markdown. Each opens with two characters. */
const CLOSER_LENGTHS: Readonly<Record<string, number>> = { InlineFootnote: 1, Highlight: 2 };

/** What is read as text in a tangled paragraph, unless it starts a span of ours. */
const TANGLING = "*_[]!<~";

/** Lezer's inline parser takes quadratic time, and recurses, on emphasis and brackets by the thousand. */
function isTangled(text: string): boolean {
  return text.length > 1000 && (text.length > 50_000 || (text.match(/[*_[\]<~]/g)?.length ?? 0) > 1000);
}

/** By character code: whether a span of ours, or one that tangles, may start there. It is asked of every character. */
const STARTS = Array.from({ length: 128 }, (_, code) =>
  `${Object.keys(SPANS).join("")}${TANGLING}`.includes(String.fromCharCode(code)),
);

function spanAt(text: string, start: number, mdx: boolean): { node: string; end: number } | undefined {
  for (const [node, pattern] of SPANS[text[start]] ?? []) {
    pattern.lastIndex = start;
    if (pattern.test(text)) return { node, end: pattern.lastIndex };
  }
  const tag = text[start] === "<";
  const end = tag ? tagEnd(text, start) : mdx && text[start] === "{" ? expressionEnd(text, start) : -1;
  if (end >= 0) return { node: tag ? "Tag" : "Opaque", end };
  const opensCode = text[start] === "{" && (mdx || "{%".includes(text[start + 1] ?? " "));
  return opensCode ? { node: "OpenBrace", end: start + 1 } : undefined;
}

/** The spans that sites and notebooks add to CommonMark. */
export function inlineSyntax(mdx: boolean): MarkdownConfig {
  const tangled = new WeakSet<InlineContext>();
  const parse = (cx: InlineContext, code: number, position: number) => {
    const { text, offset } = cx;
    const at = position - offset;
    if (at === 0 && isTangled(text)) tangled.add(cx);
    if (!STARTS[code]) return -1;
    const span = spanAt(text, at, mdx);
    if (!span) return tangled.has(cx) && TANGLING.includes(text[at]) ? position + 1 : -1;
    const closer = CLOSER_LENGTHS[span.node];
    const content = closer && cx.parser.parseInline(text.slice(at + 2, span.end - closer), position + 2);
    return cx.addElement(cx.elt(span.node, position, offset + span.end, content || []));
  };
  return {
    remove: ["HardBreak"],
    defineNodes: ["Tag", "OpenBrace", ...new Set(Object.values(SPANS).flatMap((spans) => spans.map(([node]) => node)))],
    parseInline: [{ name: "Extensions", before: "Escape", parse }],
  };
}
