import stringWidth from "string-width";
import { isUnsure } from "../../check/sureness";
import { append } from "../../text/group";
import { plain } from "../../text/words";
import { type Colors, clip, plural, printable } from "../terminal";
import type { PrintedFinding, Printer } from "./printer";

/** In UTF-16 units. */
const LONGEST_WORD = 30;

interface Occurrence {
  readonly entry: PrintedFinding;
  readonly name: string;
  /** From 1. */
  readonly line: number;
}

/** A line for each word and kind, the most frequent first. Words that differ only in case count as one. */
export function summaryPrinter(colors: Colors): Printer {
  const groups = new Map<string, Occurrence[]>();
  return {
    file({ name, source, entries }) {
      for (const entry of entries) {
        const line = source.position(entry.start).line + 1;
        append(groups, `${plain(entry.word).toLowerCase()}\n${entry.kind}`, { entry, name, line });
      }
      return "";
    },
    end() {
      const sorted = [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || (a < b ? -1 : 1));
      const rows = sorted.map(([, group]) => cellsOf(group));
      const widthOf = (column: number) => rows.reduce((most, row) => Math.max(most, stringWidth(row[column])), 0);
      const widths = [0, 1, 2].map(widthOf);
      const lines = rows.map(([count, change, kind, where]) => {
        const gap = " ".repeat(widths[1] - stringWidth(change));
        return `${count.padStart(widths[0])}  ${colors.bold(change)}${gap}  ${colors.dim(kind.padEnd(widths[2]))}  ${where}\n`;
      });
      return lines.join("");
    },
  };
}

function cellsOf(group: readonly Occurrence[]): string[] {
  const entries = group.map(({ entry }) => entry);
  const word = commonest(entries.map((entry) => entry.word));
  const suggested = entries.flatMap((entry) => (entry.word === word && entry.suggestions[0]) || []);
  const quoted = (text: string) => `"${clip(text, LONGEST_WORD)}"`;
  const change =
    quoted(word) + (suggested.length > 0 ? ` -> ${quoted(commonest(suggested.map(({ text }) => text)))}` : "");
  const [{ name, line, entry }] = group;
  const otherFiles = new Set(group.map((one) => one.name)).size - 1;
  const where = `${name}:${line}${otherFiles > 0 ? ` and ${plural(otherFiles, "other file")}` : ""}`;
  return [`${group.length}`, change, `[${entry.kind}]`, where + (entries.every(isUnsure) ? " (not sure)" : "")].map(
    printable,
  );
}

/** Of those that are as common, the earliest. */
function commonest(texts: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0][0];
}
