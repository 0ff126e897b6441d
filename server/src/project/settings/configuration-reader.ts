import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isWithin, NOT_UTF8, readLeniently, tryReadText } from "../disk/files";
import { parseJson, tableAt } from "./resolve";

/** Reads the files that configure a project, and notes what it asked for and what went wrong. */
export class ConfigurationReader {
  /** Every path that was asked for, found or not. */
  private readonly paths = new Set<string>();
  readonly problems: string[] = [];
  /** The folders that were searched, each with its test of a name. */
  private readonly searches: { readonly folder: string; readonly wants: (name: string) => boolean }[] = [];

  /** `watch` is told of each folder in which a change may matter. */
  constructor(readonly watch: (folder: string) => void = () => {}) {}

  /** Notes that a change to this file matters. */
  note(path: string): void {
    this.paths.add(path);
    this.watch(dirname(path));
  }

  /** A file that is missing is empty, unless a setting names it. */
  text(path: string, namedBy?: string): string {
    this.note(path);
    try {
      if (!namedBy && !existsSync(path)) return "";
      const text = readLeniently(path);
      // If the list is a symbolic link, an edit changes the file that it leads to.
      this.note(realpathSync(path));
      return text;
    } catch (error) {
      this.problems.push(`${namedBy ? `${namedBy}: ` : ""}${path}: ${(error as Error).message}`);
      return "";
    }
  }

  /** JSON, YAML or TOML, by the file's name. */
  data(path: string): unknown {
    const { value, problem } = parseByType(path, this.text(path));
    if (problem) this.problems.push(`${path}: ${problem}`);
    return this.noteBadBytes(path, value);
  }

  /** For a file that many tools share. Unless it holds the name, it is not parsed, and its faults are not ours. */
  dataAbout(path: string, name: string): Record<string, unknown> {
    this.note(path);
    return (tryReadText(path) ?? "").includes(name) ? tableAt(this.data(path), []) : {};
  }

  names(folder: string, wants: (name: string) => boolean): string[] {
    this.searches.push({ folder, wants });
    this.watch(folder);
    return namesIn(folder).filter(wants);
  }

  /** Whether a change to this file or folder may change what was read. */
  dependsOn(changed: string): boolean {
    const isFound = this.searches.some(({ folder, wants }) =>
      dirname(changed) === folder ? wants(basename(changed)) : isWithin(changed, folder),
    );
    return isFound || [...this.paths].some((path) => isWithin(changed, path));
  }

  wordList(path: string, namedBy?: string): string[] {
    return this.noteBadBytes(path, wordListEntries(this.text(path, namedBy)));
  }

  /** Bytes that are not UTF-8 do no harm in a comment, but they do in what was read. */
  private noteBadBytes<Value>(path: string, value: Value): Value {
    if (JSON.stringify(value)?.includes("\uFFFD")) this.problems.push(`${path}: ${NOT_UTF8}`);
    return value;
  }
}

/** These libraries take a while to load, and most projects have no such file. */
function parseByType(path: string, text: string): { value: unknown; problem?: string } {
  const type = /\.ya?ml$/.test(path) ? "YAML" : path.endsWith(".toml") ? "TOML" : "JSON";
  if (type === "JSON" || !text) return parseJson(text);
  try {
    if (type === "TOML") return { value: (require("smol-toml") as typeof import("smol-toml")).parse(text) };
    // With YAML's usual schema, a listed word such as 1e5 or true would be read as a number or a switch.
    const options = { schema: "failsafe", logLevel: "error", uniqueKeys: false } as const;
    return { value: (require("yaml") as typeof import("yaml")).parse(text, options) };
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    const cause = message.split("\n")[0].replace(/^Invalid TOML document: |:$/g, "");
    return { value: undefined, problem: `not valid ${type}${line ? ` in line ${line}` : ""}: ${cause}` };
  }
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** A comment starts with "#" at the start of a line or after a blank, so "C#" is an entry. */
export function wordListEntries(text: string): string[] {
  return linesOf(text).flatMap((line) => line.replace(/(?:^|\s)#.*/, "").trim() || []);
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
