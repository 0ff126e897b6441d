import { compilePattern } from "../patterns";

/** What one file of another checker gives. */
export interface Imported {
  readonly path: string;
  /** As in a word list, those that forbid a word included. */
  readonly words?: readonly string[];
  /** Globs that start at the project's folder. */
  readonly ignorePaths?: readonly string[];
  readonly patterns?: readonly RegExp[];
  /** What it holds that is not taken, with the reason. */
  readonly notTaken?: readonly string[];
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** These checkers allow a word in any case. */
export function inAnyCase(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, word.toLowerCase()]);
}

/** A pattern in a syntax that JavaScript lacks is no fault of its file. */
export function translate(sources: readonly string[], compile: (source: string) => RegExp) {
  const patterns: RegExp[] = [];
  const notTaken: string[] = [];
  for (const source of sources) {
    try {
      patterns.push(compile(source));
    } catch {
      notTaken.push(`the pattern ${source}, which JavaScript cannot read`);
    }
  }
  return { patterns, notTaken };
}

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  digit: "0-9",
  lower: "a-z",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};
const ANCHORS: Readonly<Record<string, string>> = { A: "(?<![^])", z: "(?![^])", Z: "(?![^])" };

/** Python and Rust put flags at the start, and have a few forms of their own. Rust's "R" is how lines end here anyway. */
export function compilePythonOrRust(source: string, flags = ""): RegExp {
  const [prefix = "", inline = ""] = /^(?:\(\?([imsuR]+)\))/.exec(source) ?? [];
  const body = source
    .slice(prefix.length)
    .replaceAll("(?P<", "(?<")
    .replace(/\[:(\w+):\]/g, (all, name) => POSIX_CLASSES[name] ?? all)
    .replace(/\\(.)/g, (all, letter) => ANCHORS[letter] ?? all);
  return compilePattern(body, flags + inline.replace(/[uR]/g, ""));
}
