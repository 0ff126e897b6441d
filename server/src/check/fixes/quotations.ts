import type { Span } from "../../text/span";

/** Whether the span is someone else's wording: inside quotation marks, or before "[sic]". */
export function isQuoted(text: string, span: Span): boolean {
  if (/^[^\p{L}\p{N}]{1,5}sic\b/iu.test(text.slice(span.end, span.end + 10))) return true;
  const open: string[] = [];
  for (const { 0: mark, index } of text.slice(0, span.start).matchAll(/["“”„«»'‘’]/g)) {
    const afterWord = /[^\s([{—–\-/"“'‘]/.test(text.charAt(index - 1));
    const family = /['‘’]/.test(mark) ? "single" : "double";
    if (family === "single" && afterWord && /[\p{L}\p{N}]/u.test(text.charAt(index + 1))) continue;
    const opens = /[“„«‘]/.test(mark) || (/["']/.test(mark) && !afterWord);
    if (opens) open.push(family);
    else if (open.includes(family)) open.length = open.lastIndexOf(family);
  }
  // A double quotation may run on into the next paragraph; a lone single mark is an apostrophe ('90s).
  return open.includes("double") || (open.length > 0 && /['’](?![\p{L}\p{N}])/u.test(text.slice(span.end)));
}
