import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { NOT_UTF8, readLeniently } from "./files";
import { isTable, parseJson } from "./settings";

const CSPELL_FILES = [
  "cspell.json",
  "cSpell.json",
  ".cspell.json",
  "cspell.jsonc",
  "cspell.config.json",
  ".vscode/cspell.json",
  ".vscode/cSpell.json",
];

/** Reads the files that configure a project, and notes what it asked for and what went wrong. */
export class ConfigurationReader {
  /** Every path that was asked for, found or not. */
  readonly paths = new Set<string>();
  readonly problems: string[] = [];

  /** A file that is missing is empty, unless a setting names it. */
  text(path: string, namedBy?: string): string {
    this.paths.add(path);
    try {
      if (!namedBy && !existsSync(path)) return "";
      const text = readLeniently(path);
      // A list that is a link changes where it leads to.
      this.paths.add(realpathSync(path));
      return text;
    } catch (error) {
      this.problems.push(`${namedBy ? `${namedBy}: ` : ""}${path}: ${(error as Error).message}`);
      return "";
    }
  }

  json(path: string): unknown {
    const { value, problem } = parseJson(this.text(path));
    if (problem) this.problems.push(`${path}: ${problem}`);
    return this.noteBadBytes(path, value);
  }

  wordList(path: string, namedBy?: string): string[] {
    return this.noteBadBytes(path, wordListEntries(this.text(path, namedBy)));
  }

  /** Bytes that are not UTF-8 do no harm in a comment, but they do in what was read. */
  noteBadBytes<Value>(path: string, value: Value): Value {
    if (JSON.stringify(value)?.includes("\uFFFD")) this.problems.push(`${path}: ${NOT_UTF8}`);
    return value;
  }

  /** The words that the project keeps for cspell, Harper and LTeX. */
  importedWords(root: string): string[] {
    const editorFolder = join(root, ".vscode");
    const ltex = namesIn(editorFolder).filter((name) => /^ltex\.dictionary\..+\.txt$/.test(name));
    return [
      ...CSPELL_FILES.flatMap((name) => this.cspellWords(join(root, name))),
      ...this.wordList(join(root, ".harper-dictionary.txt")),
      // In LTeX's lists, "-word" takes a word out.
      ...ltex.flatMap((name) => this.wordList(join(editorFolder, name))).filter((entry) => !entry.startsWith("-")),
    ];
  }

  private cspellWords(path: string): string[] {
    const settings = this.json(path);
    if (!isTable(settings)) return [];
    const files = listOf(settings.dictionaryDefinitions).flatMap((definition) =>
      isTable(definition) && typeof definition.path === "string" && definition.path.endsWith(".txt")
        ? this.wordList(resolve(dirname(path), definition.path))
        : [],
    );
    // For cspell, "!word" forbids a word, and case does not matter.
    return [...listOf(settings.words), ...listOf(settings.ignoreWords), ...files].flatMap((word) =>
      typeof word === "string" && !word.startsWith("!") ? [word, word.toLowerCase()] : [],
    );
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

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
