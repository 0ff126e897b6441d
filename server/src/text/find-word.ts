import type { Span } from "./span";

const ALSO_WRITTEN_AS: Readonly<Record<string, string>> = { " ": String.raw`\s+`, "'": "['‘’]", '"': '["“”]' };
/** A word that has grown, as "model" into "models", is another word. A capital may follow, as in an identifier. */
const END_OF_WORD = String.raw`(?!(?<=[\p{L}\p{M}])[\p{Ll}\p{M}])`;

/** Finds some words, given as `plain` writes them, in a text that may write its accents, quotes and spaces otherwise. */
export function finderOf(word: string): (text: string) => Span[] {
  const characters = Array.from(word, (char) => {
    const escaped = char.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
    const decomposed = char.normalize("NFD");
    return ALSO_WRITTEN_AS[char] ?? (decomposed === char ? escaped : `(?:${char}|${decomposed})`);
  });
  const pattern = new RegExp(`${characters.join("")}${END_OF_WORD}`, "gu");
  return (text) => {
    const spans: Span[] = [];
    pattern.lastIndex = 0;
    for (let match = word ? pattern.exec(text) : null; match; match = pattern.exec(text)) {
      spans.push({ start: match.index, end: pattern.lastIndex });
      // Matches may overlap, as "the the" does in "the the the".
      pattern.lastIndex = match.index + [...match[0]][0].length;
    }
    return spans;
  };
}
