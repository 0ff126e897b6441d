import { join, resolve } from "node:path";
import { type ConfigurationReader, linesOf } from "../lists";
import { tableAt } from "../settings";
import { compilePythonOrRust, type Imported, inAnyCase, stringsIn, translate } from "./imported";

export function readCodespell(root: string, reader: ConfigurationReader): Imported[] {
  const project = join(root, "pyproject.toml");
  const files: [string, Record<string, unknown>][] = [
    [project, tableAt(reader.dataAbout(project, "codespell"), ["tool", "codespell"])],
    ...["setup.cfg", ".codespellrc"].map((name): [string, Record<string, string>] => {
      const path = join(root, name);
      return [path, sectionOf(reader.text(path), "codespell")];
    }),
  ];
  return files.flatMap(([path, settings]) => {
    const items = (key: string) =>
      stringsIn(settings[key]).flatMap((text) => text.split(/[,\n]/).flatMap((item) => item.trim() || []));
    // Codespell tries the first on each line alone.
    const inLines = translate(stringsIn(settings["ignore-regex"]), (source) =>
      compilePythonOrRust(withinALine(source), "m"),
    );
    const inText = translate(stringsIn(settings["ignore-multiline-regex"]), (source) =>
      compilePythonOrRust(source, "s"),
    );
    const lists = items("ignore-words").map((name) => resolve(root, name));
    const excluded = items("exclude-file").map((name) => resolve(root, name));
    return [
      {
        path,
        words: inAnyCase(items("ignore-words-list")),
        ignorePaths: items("skip").map(asGlob),
        patterns: [...inLines.patterns, ...inText.patterns],
        notTaken: [...inLines.notTaken, ...inText.notTaken],
      },
      ...lists.map((list) => ({ path: list, words: inAnyCase(reader.wordList(list)) })),
      ...excluded.map((list) => ({ path: list, patterns: wholeLines(reader.text(list)) })),
    ];
  });
}

/** One section of a file for Python's configparser: ":" may stand for "=", and an indented line continues a value. */
function sectionOf(text: string, name: string): Record<string, string> {
  const values = new Map<string, string>();
  let section: string | undefined;
  let last: { key: string; indent: number } | undefined;
  for (const line of linesOf(text)) {
    const [content, indent] = [line.trim(), line.search(/\S/)];
    if (!content || /^[#;]/.test(content)) continue;
    if (last && indent > last.indent) {
      if (section === name) values.set(last.key, `${values.get(last.key)}\n${content}`.trim());
      continue;
    }
    const [, header, key, value] = /^(?:\[(.*)\]|([^=:]*)[=:](.*))/.exec(content) ?? [];
    section = header ?? section;
    last = key === undefined ? undefined : { key: key.trim().toLowerCase(), indent };
    if (last && section === name) values.set(last.key, value.trim());
  }
  return Object.fromEntries(values);
}

/** In codespell's globs, "*" also matches slashes. */
function asGlob(pattern: string): string {
  return pattern
    .replace(/^\*\//, "**/")
    .replace(/^\*(?=[^*/]+\/)/, "**/*")
    .replace(/\/\*(?=[^*/]+$)/, "/**/*");
}

function withinALine(source: string): string {
  return source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, (token) =>
    /^\[\^|\\[sWD]/.test(token) ? `(?:(?=.)${token})` : token,
  );
}

function wholeLines(text: string): RegExp[] {
  const lines = linesOf(text).flatMap((line) => line.trimEnd().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") || []);
  return lines.length > 0 ? [new RegExp(`^(?:${lines.join("|")})[ \\t]*$`, "gm")] : [];
}
