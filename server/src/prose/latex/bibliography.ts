import { extractWith } from "../extract";
import { NO_PROSE, type Prose } from "../paragraph";
import { latexReader } from "./reader";

const FIELD =
  /\b(?:author|editor|(?:book|journal|sub)?title|journal|keywords|publisher|school|institution)\s*=\s*([{"])/gi;

/** In UTF-16 units. It ends a value that is never closed. */
const LONGEST_VALUE = 5000;

/** The text of a BibTeX file's names, titles and keywords, with accents resolved: evidence for the project's terms. */
export function extractBibliography(source: string): Prose {
  const values: string[] = [];
  let end = 0;
  for (const { 0: field, 1: opener, index } of source.matchAll(FIELD)) {
    if (index < end) continue;
    const start = index + field.length;
    let depth = 0;
    for (end = start; end < Math.min(source.length, start + LONGEST_VALUE); end++) {
      if (depth === 0 && source[end] === (opener === "{" ? "}" : '"')) break;
      if (source[end] === "\\") end++;
      else if (source[end] === "{") depth++;
      else if (source[end] === "}") depth--;
    }
    values.push(source.slice(start, end));
  }
  const { paragraphs } = extractWith(latexReader, values.join("\n\n"));
  return { ...NO_PROSE, code: paragraphs.map((paragraph) => paragraph.text) };
}
