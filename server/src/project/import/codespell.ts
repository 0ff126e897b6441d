import { join, resolve } from "node:path";
import { escapeForPattern } from "../../check/patterns";
import { portablePath } from "../disk/files";
import { type ConfigurationReader, linesOf } from "../settings/configuration-reader";
import { isTable, tableAt } from "../settings/resolve";
import { compileFlatGlob, compileForeign } from "./foreign-patterns";
import {
  type CheckerDefinition,
  forbidding,
  type Imported,
  isDotted,
  joined,
  type OtherChecker,
  type SearchedFolder,
  type Treatment,
  translate,
} from "./imported";

/** Each option with its value, and the file that it comes from. */
type Options = Map<string, { readonly path: string; readonly value: string }>;

export const CODESPELL: CheckerDefinition = {
  names: /^(?:pyproject\.toml|setup\.cfg|\.codespellrc)$/,
  find(folder, outer) {
    const files = filesIn(folder);
    // An option in a later file replaces the same option in an earlier one.
    const options: Options = new Map(
      files.flatMap(({ path, values }) =>
        Object.entries(values).map(([key, value]) => [key, { path, value }] as const),
      ),
    );
    return files.length > 0 ? new Codespell(folder, options, outer) : undefined;
  },
};

/** codespell reads the settings of the folder that it is run in, which may be any that has some. So they all hold. */
class Codespell implements OtherChecker {
  private readonly folder: string;
  private readonly skipped: readonly RegExp[];
  private readonly own: readonly Imported[];

  constructor(
    { path, reader }: SearchedFolder,
    private readonly options: Options,
    private readonly outer?: OtherChecker,
  ) {
    this.folder = path;
    this.skipped = this.items("skip").map(compileFlatGlob);
    const paths = new Set(Array.from(options.values(), (option) => option.path));
    this.own = [...[...paths].map((file) => this.importFrom(file)), ...this.lists(reader)];
  }

  treats(path: string, isFolder: boolean): Treatment {
    const outer = this.outer?.treats(path, isFolder);
    if (typeof outer === "object") return outer;
    const names = portablePath(this.folder, path).split("/");
    // A path starts with "./" in a walk through the folder, and without it where pre-commit names the file.
    const ways = names.flatMap((name, at) => [
      name,
      ...["", "./"].map((dot) => dot + names.slice(0, at + 1).join("/")),
    ]);
    const skip = this.options.get("skip");
    if (skip && this.skipped.some((glob) => ways.some((way) => glob.test(way)))) return { excludedBy: skip.path };
    // Without `skip`, its paths are mostly chosen on its command line, so nothing says that it reads this folder.
    if (isFolder && !skip && outer !== "reads") return "passes";
    return isDotted(this.folder, path) && !this.options.has("check-hidden") ? "passes" : "reads";
  }

  imports(): readonly Imported[] {
    return [...(this.outer?.imports() ?? []), ...this.own];
  }

  private items(key: string): string[] {
    return (this.options.get(key)?.value ?? "").split(/[,\n]/).flatMap((item) => item.trim() || []);
  }

  private importFrom(path: string): Imported {
    const isHere = (key: string) => this.options.get(key)?.path === path;
    const items = (key: string) => (isHere(key) ? this.items(key) : []);
    const whole = (key: string) => (isHere(key) ? [this.options.get(key)?.value ?? ""] : []);
    return {
      path,
      // As in our lists, only a word in lower case stands for any case.
      words: items("ignore-words-list"),
      ignorePaths: items("skip"),
      ...joined(
        translate(whole("ignore-regex"), "line", compileForeign),
        translate(whole("ignore-multiline-regex"), "file", (source) => compileForeign(source, "s")),
      ),
    };
  }

  private lists(reader: ConfigurationReader): Imported[] {
    const named = (key: string) => this.items(key).flatMap((name) => (name === "-" ? [] : resolve(this.folder, name)));
    const corrections = (path: string) => reader.wordList(path).map((line) => line.split("->"));
    return [
      ...named("ignore-words").map((path) => ({ path, words: reader.wordList(path) })),
      ...named("exclude-file").map((path) => ({ path, ...wholeLines(reader.text(path)) })),
      ...named("dictionary").map((path) => ({
        path,
        // After the last comma stands a reason, if anything.
        words: corrections(path).map(([word, right]) => forbidding(word, right?.replace(/,[^,]*$/, ""))),
      })),
    ];
  }
}

function filesIn({ path: folder, names, reader }: SearchedFolder) {
  return ["pyproject.toml", "setup.cfg", ".codespellrc"].flatMap((name) => {
    if (!names.has(name)) return [];
    const path = join(folder, name);
    const values = name.endsWith(".toml")
      ? optionsOfTable(tableAt(reader.dataAbout(path, "codespell"), ["tool"]).codespell)
      : sectionOf(reader.text(path), "codespell");
    return values ? { path, values } : [];
  });
}

function optionsOfTable(table: unknown): Record<string, string> | undefined {
  if (!isTable(table)) return undefined;
  const given = Object.entries(table).filter(([, value]) => value !== false);
  return Object.fromEntries(given.map(([key, value]) => [key, [value].flat().join(",")]));
}

/** One section of a file for Python's configparser: ":" may stand for "=", and an indented line continues a value. */
function sectionOf(text: string, name: string): Record<string, string> | undefined {
  let values: Map<string, string> | undefined;
  let section: string | undefined;
  let last: { key: string; indent: number } | undefined;
  for (const line of linesOf(text)) {
    const [content, indent] = [line.trim(), line.search(/\S/)];
    if (!content || /^[#;]/.test(content)) continue;
    if (last && indent > last.indent) {
      if (section === name) values?.set(last.key, `${values.get(last.key)}\n${content}`.trim());
      continue;
    }
    const [, header, key, value] = /^(?:\[(.*)\]|([^=:]*)[=:](.*))/.exec(content) ?? [];
    section = header ?? section;
    if (header === name) values ??= new Map();
    last = key === undefined ? undefined : { key: key.trim().toLowerCase(), indent };
    if (last && section === name) values?.set(last.key, value.trim());
  }
  return values && Object.fromEntries(values);
}

function wholeLines(text: string) {
  const lines = linesOf(text).flatMap((line) => escapeForPattern(line.trimEnd()) || []);
  return translate(lines.length > 0 ? [lines.join("|")] : [], "line", (any) => new RegExp(`^(?:${any})\\s*$`, "g"));
}
