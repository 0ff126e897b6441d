import { extract } from "./extract";

const FIELD =
  /\b(?:author|editor|(?:book|journal|sub)?title|journal|keywords|publisher|school|institution)\s*=\s*([{"])/gi;

/** In UTF-16 units. It ends a value that is never closed. */
const LONGEST_VALUE = 5000;

/** The text of a BibTeX file's names, titles and keywords, with accents resolved: evidence for the project's terms. */
export function bibliographyText(source: string): string[] {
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
  return extract(values.join("\n\n"), "latex").paragraphs.map((paragraph) => paragraph.text);
}
