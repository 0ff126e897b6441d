import type { Span } from "./span";

const ALSO_WRITTEN_AS: Readonly<Record<string, string>> = { " ": String.raw`\s+`, "'": "['‘’]", '"': '["“”]' };
/** A word may start or end anywhere but between a letter and a lower-case letter, so it may be a part of an identifier. */
const EDGE = String.raw`(?!(?<=[\p{L}\p{M}])[\p{Ll}\p{M}])`;

/** Finds a word or words, given in their `plain` form, in a text that may have other accents, quotes and spaces. */
export function finderOf(word: string): (text: string) => Span[] {
  const characters = Array.from(word, (char) => {
    const escaped = char.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
    const decomposed = char.normalize("NFD");
    return ALSO_WRITTEN_AS[char] ?? (decomposed === char ? escaped : `(?:${char}|${decomposed})`);
  });
  const pattern = new RegExp(`${characters.join("")}${EDGE}`, "gu");
  const start = new RegExp(EDGE, "uy");
  return (text) => {
    const spans: Span[] = [];
    pattern.lastIndex = 0;
    for (let match = word ? pattern.exec(text) : null; match; match = pattern.exec(text)) {
      start.lastIndex = match.index;
      if (start.test(text)) spans.push({ start: match.index, end: pattern.lastIndex });
      // Matches may overlap, as "the the" does in "the the the".
      pattern.lastIndex = match.index + [...match[0]][0].length;
    }
    return spans;
  };
}
