import { plain } from "../../text/words";
import { linesOf } from "../settings/configuration-reader";

/** One finding to pass over. Both parts are plain text, so it can travel in an editor's command. */
export interface Ignored {
  /** From the project's folder, with forward slashes. */
  readonly file: string;
  /** As `Report.place` gives it. */
  readonly place: string;
}

const HEADER =
  "# Findings that Misprint passes over, one on each line: the file, then the [word] between its neighbours.";

/** The words around the bracket never hold a colon, so the last colon before the bracket ends the file's name. */
const ENTRY = /^(.+):\s+([^:[]*\[.+)$/;

/** The places to pass over in each file, and the numbers of the lines that are no entries. */
export function parseIgnoreFile(text: string): { places: Map<string, Set<string>>; badLines: number[] } {
  const places = new Map<string, Set<string>>();
  const badLines: number[] = [];
  for (const [index, written] of linesOf(text).entries()) {
    if (!isEntry(written)) continue;
    const entry = parseEntry(written);
    if (entry) places.set(entry.file, (places.get(entry.file) ?? new Set<string>()).add(entry.place));
    else badLines.push(index + 1);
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

/** Takes out the lines of these entries. Every other line stays as it is. */
export function withoutIgnored(text: string, removals: readonly Ignored[]): string {
  const keyOf = (entry?: Ignored) => entry && `${entry.file}\n${entry.place}`;
  const keys = new Set(removals.map(keyOf));
  return text.replace(/[^\r\n]+(?:\r\n?|\n)?/g, (line) =>
    isEntry(line) && keys.has(keyOf(parseEntry(line))) ? "" : line,
  );
}

function parseEntry(line: string): Ignored | undefined {
  const [, name, place] = ENTRY.exec(line.trim()) ?? [];
  if (name === undefined || place === undefined) return undefined;
  return { file: fileKey(name.replace(/^\.\//, "")), place: plain(place).replace(/\s+/g, " ") };
}

function isEntry(line: string): boolean {
  return /^\s*[^#\s]/.test(line);
}
