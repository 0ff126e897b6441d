import type { Directive } from "../directives";

/** Allows words in the whole document, as the spelling extension of Sphinx does. Its place does not matter. */
export function wordsDirective(lines: readonly string[]): Directive {
  return { start: 0, end: 0, action: "words", words: lines.flatMap((line) => line.match(/\S+/g) ?? []) };
}
