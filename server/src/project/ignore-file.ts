import { plain } from "../text/words";
import { linesOf } from "./lists";

/** One finding to pass over. Both parts are plain text, so it can travel in an editor's command. */
export interface Ignored {
  /** From the project's folder, with forward slashes. */
  readonly file: string;
  /** As `Report.place` gives it. */
  readonly place: string;
}

const HEADER =
  "# Findings that Misprint passes over, one on each line: the file, then the [word] between its neighbours.";

/** Neighbours hold no colon, so the last one before the bracket ends the file's name. */
const ENTRY = /^(.+):\s+([^:[]*\[.+)$/;

/** The places to pass over in each file, and the numbers of the lines that are no entries. */
export function parseIgnoreFile(text: string): { places: Map<string, Set<string>>; badLines: number[] } {
  const places = new Map<string, Set<string>>();
  const badLines: number[] = [];
  for (const [index, written] of linesOf(text).entries()) {
    const line = written.trim();
    if (!isEntry(line)) continue;
    const [, name, place] = ENTRY.exec(line) ?? [];
    if (name === undefined || place === undefined) {
      badLines.push(index + 1);
      continue;
    }
    const file = fileKey(name.replace(/^\.\//, ""));
    places.set(file, (places.get(file) ?? new Set<string>()).add(plain(place).replace(/\s+/g, " ")));
  }
  return { places, badLines };
}

/** A file's name as the entries hold it: on one line, and with the same accents on every system. */
export function fileKey(file: string): string {
  return file.normalize("NFC").replace(/[\r\n\u2028\u2029]/g, " ");
}

/** Puts each new entry in its place by name, so that two branches seldom add at the same line. Nothing else moves. */
export function withIgnored(text: string, additions: readonly Ignored[]): string {
  const { places } = parseIgnoreFile(text);
  const fresh = additions
    .filter(({ file, place }) => !places.get(fileKey(file))?.has(place))
    .map(({ file, place }) => `${/^[#\s]/.test(file) ? "./" : ""}${fileKey(file)}: ${place.replace(/\s+/g, " ")}`);
  if (fresh.length === 0) return text;
  const waiting = [...new Set(fresh)].sort().reverse();
  const merged: string[] = [];
  for (const line of text ? linesOf(text.replace(/\r?\n$/, "")) : [HEADER]) {
    while (isEntry(line) && waiting.length > 0 && (waiting.at(-1) as string) < line)
      merged.push(waiting.pop() as string);
    merged.push(line);
  }
  return [...merged, ...waiting.reverse(), ""].join(text.includes("\r\n") ? "\r\n" : "\n");
}

function isEntry(line: string): boolean {
  return /^\s*[^#\s]/.test(line);
}
