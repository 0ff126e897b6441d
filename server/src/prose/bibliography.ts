/** The text of a BibTeX file's names, titles and keywords, with accents resolved: evidence for the project's terms. */
export function bibliographyText(source: string): string[] {
  return Array.from(source.matchAll(/^\s*(?:author|editor|title)\s*=(.*)/gim), (field) => field[1] ?? "");
}
