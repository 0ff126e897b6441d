import type { ChosenFix } from "../../check/finding";
import { LineIndex } from "../line-index";
import { clip, note, plural, printable } from "../terminal";

/** In UTF-16 units. */
const LONGEST_TEXT = 50;

/** How many files `fix` checked, how many findings it fixed, and how many a check would still report. */
export interface FixCount {
  readonly files: number;
  readonly fixed: number;
  readonly left: number;
}

/** A line for each fix, at its place in the text before any was made. */
export function listFixes(name: string, text: string, made: readonly ChosenFix[]): string {
  const source = new LineIndex(text);
  const lines = made.map(({ finding, fix }) => {
    const { line, character } = source.position(finding.start);
    const [from, to] = [finding.word, fix.text].map((words) => clip(words, LONGEST_TEXT));
    return `${name}:${line + 1}:${character + 1}: fixed: "${from}" -> "${to}"`;
  });
  return lines.map((line) => `${printable(line)}\n`).join("");
}

export function noteFixCount({ files, fixed, left }: FixCount, isPatch = false): void {
  note(
    `Checked ${plural(files, "file")}: ${isPatch ? "would fix" : "fixed"} ${plural(fixed, "finding")}, ${left} left.`,
  );
}
