import type { InlineContext, MarkdownConfig } from "@lezer/markdown";
import { expressionEnd, tagEnd } from "./html";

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
    ["Math", /\\begin\{([a-z]+\*?)\}[\s\S]{1,4000}?\\end\{\1\}/y],
    ["Opaque", /\\(?:@ref\([^)\s]{1,200}\)|[a-z]{2,30}(?:\{[^{}\s]{0,200}\})+)/y],
  ],
  "{": [
    ["Comment", /\{\/\*[\s\S]{0,2000}?\*\/\}|\{#\s[^#]{0,2000}#\}/y],
    ["Comment", /\{%-? *comment *-?%\}[\s\S]{0,2000}?\{%-? *endcomment *-?%\}/y],
    ["Template", /\{\{[^{}]{0,2000}\}\}\}?|\{%[^%]{0,2000}%\}/y],
    ["Attributes", /\{(?:: *| *(?=[#.][\w-]|[\w-]+=|=\w+\}|-\}))[^{}]{1,1000}\}/y],
    ["Opaque", /\{[\w.:-]{1,100}\}(?:`[^`]{1,500}`)?/y],
  ],
  "[": [
    ["WikiLink", /\[\[[^[\]\n]{1,500}\]\]/y],
    ["FootnoteMark", /\[\^[^\]\s]{1,100}\]/y],
    ["Alert", /\[![A-Za-z]+\][+-]?(?![([])/y],
    ["Opaque", /\[-?@[^\s\]]+(?:[,;] [^\]]{0,200})?\](?![([])|\[TOC\]/y],
  ],
  "!": [["Opaque", /!\[\[[^[\]\n]{1,500}\]\]/y]],
  "^": [["InlineFootnote", /\^\[(?:[^[\]]|\[[^[\]]{0,500}\]){1,2000}\]/y]],
  // A link's target with a template in it may hold spaces.
  "(": [["Hidden", /(?<=\])\([^()\s]{0,200}\{[{%](?:[^()\n]|\([^()\n]*\)){1,500}\)/y]],
  "<": [
    ["CodeElement", /<(code|kbd|samp|tt|var|pre|script|style|svg|math)(?:\s[^>]{0,500})?>[\s\S]{0,4000}?<\/\1>/iy],
    ["Script", /<(su[bp])>[^\s<]{0,20}<\/\1>/iy],
  ],
  h: [["Opaque", /\bhttps?:\/\/(?:[^\s<>()[\]`"]|\([^\s<>()]{0,200}\)){1,2000}(?<![.,;:!?*_~'])/y]],
};

/** Lezer's inline parser takes quadratic time, and recurses, on what no writer types. Such text is read as plain. */
function isTangled(text: string): boolean {
  return text.length > 1000 && (text.length > 50_000 || (text.match(/[*_[\]<~]/g)?.length ?? 0) > 1000);
}

/** The spans that sites and notebooks add to CommonMark. */
export function inlineSyntax(mdx: boolean): MarkdownConfig {
  const parse = (cx: InlineContext, _: number, position: number) => {
    const { text, offset } = cx;
    const at = position - offset;
    if (at === 0 && isTangled(text)) return cx.end;
    const add = (node: string, end: number) => (end < 0 ? -1 : cx.addElement(cx.elt(node, position, offset + end)));
    const spans = SPANS[text[at]];
    if (!spans) return -1;
    for (const [node, pattern] of spans) {
      pattern.lastIndex = at;
      if (!pattern.test(text)) continue;
      const end = pattern.lastIndex;
      if (node !== "InlineFootnote") return add(node, end);
      const content = cx.parser.parseInline(text.slice(at + 2, end - 1), position + 2);
      return cx.addElement(cx.elt(node, position, offset + end, content));
    }
    if (text[at] === "<") return add("Tag", tagEnd(text, at));
    return mdx && text[at] === "{" ? add("Opaque", expressionEnd(text, at)) : -1;
  };
  return {
    remove: ["HardBreak"],
    defineNodes: ["Tag", ...new Set(Object.values(SPANS).flatMap((spans) => spans.map(([node]) => node)))],
    parseInline: [{ name: "Extensions", before: "Escape", parse }],
  };
}
