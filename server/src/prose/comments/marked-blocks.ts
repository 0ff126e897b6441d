// The blocks that markup sets apart in a comment: fences, doctests, tables, directives and the definitions of links.

import type { CommentLine } from "./comment-lines";
import type { LineCursor } from "./cursor";
import { isCode } from "./not-prose";

/** Each opening line of a block of code or math, with its closing line. */
const FENCES: readonly (readonly [RegExp, RegExp])[] = [
  [/^(?:[-*] )?```[^`]*$/, /^```+$/],
  [/^~~~+[^~]*$/, /^~~~+$/],
  [/^[@\\](?:code|verbatim|dot|msc|startuml)\b|^[@\\]f[[{]/, /[@\\](?:end\w+|f[\]}])/],
  [/<pre\b[^<>]*>(?!.*<\/pre>)/i, /<\/pre>/i],
  [/^(?:<\w+>\s?)?<code\b[^<>]*>(?:$|<!\[CDATA)/, /<\/code>/],
  [/^(?:\{@(?:code|snippet)\b[^{}]*|\\(?:preformatted|deqn|dontrun)\{)$/, /^\}/],
  [/^\$\$$/, /\$\$$/],
  [/^\/\/\/ script$/, /^\/\/\/$/],
];
export const UNDERLINE = /^(?:-{3,}|={3,}|~{3,}|\^{3,})$/;
const PROSE_DIRECTIVE =
  /^\.\. (?:(?:note|warning|tip|hint|important|caution|attention|danger|seealso|todo|admonition)::|(?:version\w+|deprecated):: ?\S*)\s*/;
const TABLE_RULE = /^\|? ?:?-+:? ?(?:\| ?:?-+:? ?)+\|?$/;
const LINK_DEFINITION = /^\[[^\]^][^\]]*\]:(?:\s*\S+(?:\s+["'(].*["')])?)?$/;

/** Reads the block that starts in the current line, and tells whether there is one. */
export function readMarkedBlock(cursor: LineCursor, line: CommentLine): boolean {
  const { text, indent } = line;
  const [opener, closer] = (text.length < 300 && FENCES.find(([opener]) => opener.test(text))) || [];
  if (opener && closer && !UNDERLINE.test(cursor.isOpen ? text : "")) {
    const at = text.search(opener);
    cursor.add(line, 0, text.slice(0, at).trimEnd().length);
    cursor.isOpen = false;
    if (closer.test(text.slice(at + 2))) return true;
    cursor.skipWhile((next) => !closer.test(next.text));
    cursor.index++;
    return true;
  }
  if (text.includes("|") && TABLE_RULE.test(cursor.textAt(1))) return readTable(cursor);
  // A doctest, or RDoc's signatures.
  if (/^>>>|^:?call-seq:$/.test(text)) return cursor.skipWhile((next) => next.text !== "");
  if (/^\.\.(?: |$)/.test(text)) {
    const prose = PROSE_DIRECTIVE.exec(text);
    if (!prose) return cursor.skipIndented(indent);
    cursor.begin(line, prose[0].length);
    cursor.margin = indent + 4;
    return true;
  }
  return LINK_DEFINITION.test(text) && cursor.skipWhile(() => false);
}

/** Markdown's table, from its head on. */
function readTable(cursor: LineCursor): true {
  const { lines, index } = cursor;
  cursor.skipWhile((next) => next.text.includes("|"));
  for (const row of lines.slice(index, cursor.index + 1)) {
    for (const { 0: cell, index: at } of row.text.matchAll(/[^\s|](?:\\\||[^|])*/g)) {
      cursor.isOpen = false;
      // One word in lower case is a name.
      if (!isCode(cell) && /[A-Z]|\S \S/.test(cell)) cursor.add(row, at, at + cell.trimEnd().length);
    }
  }
  cursor.isOpen = false;
  return true;
}
