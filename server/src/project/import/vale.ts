import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { append } from "../../text/group";
import { portablePath } from "../disk/files";
import { type ConfigurationReader, linesOf } from "../settings/configuration-reader";
import { compileFlatGlob, compileForeign, expandBraces } from "./foreign-patterns";
import { type CheckerDefinition, forbidding, type Imported, inAnyCase, translate } from "./imported";

/** The first that is there wins. */
const FILES = [".vale", "_vale", "vale.ini", ".vale.ini", "_vale.ini"];
/** An entry of a vocabulary is a regular expression, but most are plain words. */
const PLAIN = /^[\p{L}\p{M}\p{N}' -]+$/u;

/** A key may stand several times. */
type ValeSection = Map<string, string[]>;

export const VALE: CheckerDefinition = {
  names: /^[._]?vale(?:\.ini)?$/,
  find({ path: folder, names, reader }) {
    // ".vale" is more often the folder of the styles.
    const path = FILES.filter((name) => names.has(name))
      .map((name) => join(folder, name))
      .find((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
    if (!path) return undefined;
    const sections = sectionsOf(reader.text(path));
    const vocabularies = vocabulariesOf(sections.get("") ?? new Map(), folder, reader);
    const forFiles = [...sections].flatMap(([glob, section]) => {
      if (glob === "" || glob === "formats" || glob === "asciidoctor") return [];
      const sources = ["BlockIgnores", "TokenIgnores"].flatMap((key) => itemsOf(section, key));
      const imported: Imported = { path, ...translate(sources, "file", compileForeign) };
      // "**/" also stands for no folder at all.
      const globs = expandBraces(glob.replaceAll("**/", "{**/,}")).map(compileFlatGlob);
      return {
        section,
        imported,
        matches: (file: string) => globs.some((one) => one.test(portablePath(folder, file))),
      };
    });
    const holding = (file?: string) => forFiles.filter(({ matches }) => file === undefined || matches(file));
    return {
      imports: (file) => [...vocabularies, ...holding(file).map(({ imported }) => imported)],
      treats(file, isFolder) {
        if (isFolder) return "reads";
        const last = (key: string) => holding(file).findLast(({ section }) => section.has(key))?.section;
        const [styled, spelling] = [last("BasedOnStyles"), last("Vale.Spelling")?.get("Vale.Spelling")?.at(-1)];
        const styles = styled && itemsOf(styled, "BasedOnStyles");
        if (spelling ? spelling !== "NO" : styles?.includes("Vale")) return "reads";
        // An empty list of styles takes files out, unless single rules are turned on for them.
        const hasRules = holding(file).some(({ section }) =>
          [...section].some(([key, values]) => key.includes(".") && values.at(-1) !== "NO"),
        );
        return styles?.length === 0 && !hasRules ? { excludedBy: path } : "passes";
      },
    };
  },
};

/** By their headers; "" stands for what comes before the first. */
function sectionsOf(text: string): Map<string, ValeSection> {
  let section: ValeSection = new Map();
  const sections = new Map([["", section]]);
  for (const line of linesOf(text.replace(/\\\r?\n\s*/g, ""))) {
    const [, header, key, value] = /^\s*(?:\[(.*)\]|([\w.-]+)\s*[=:](.*))/.exec(line) ?? [];
    if (header !== undefined) {
      section = sections.get(header) ?? new Map();
      sections.set(header, section);
    } else if (key)
      append(
        section,
        key,
        value
          .replace(/\s[#;].*/, "")
          .trim()
          .replace(/^(["`])(.*)\1$/, "$2"),
      );
  }
  return sections;
}

function itemsOf(section: ValeSection, key: string): string[] {
  const items = (section.get(key) ?? []).flatMap((value) => value.split(/(?<!\\),/));
  return items.flatMap((item) => item.replaceAll("\\,", ",").trim() || []);
}

function vocabulariesOf(general: ValeSection, folder: string, reader: ConfigurationReader): Imported[] {
  const styles = resolve(folder, general.get("StylesPath")?.at(-1) ?? ".");
  // Version 2 kept them in "Vocab".
  const folders = itemsOf(general, "Vocab").flatMap((name) => [
    join(styles, "config/vocabularies", name),
    join(styles, "Vocab", name),
  ]);
  const entriesOf = (path: string) =>
    linesOf(reader.text(path)).flatMap((line) => line.trim().replace(/^# .*/, "") || []);
  const ignoreFolder = join(styles, "config/ignore");
  const ignoreLists = reader
    .names(ignoreFolder, (name) => name.endsWith(".txt"))
    .map((name) => join(ignoreFolder, name));
  return [
    ...folders.flatMap((vocabulary) => {
      const [accept, reject] = ["accept.txt", "reject.txt"].map((name) => join(vocabulary, name));
      const accepted = entriesOf(accept);
      const expressions = accepted.filter((entry) => !PLAIN.test(entry));
      const rejected = entriesOf(reject).map((entry) =>
        entry.replace(/^\(\?i\)|^\[(\p{L})\1\]/iu, (_, first = "") => first.toLowerCase()),
      );
      return [
        {
          path: accept,
          words: inAnyCase(accepted.filter((entry) => PLAIN.test(entry))),
          ...translate(expressions, "word", compileEntry),
        },
        { path: reject, words: rejected.filter((entry) => PLAIN.test(entry)).map((entry) => forbidding(entry)) },
      ];
    }),
    ...ignoreLists.map((path) => ({ path, words: inAnyCase(reader.wordList(path)) })),
  ];
}

/** Vale's check of spelling tries an entry on the whole word, in any case. */
function compileEntry(entry: string): RegExp {
  return compileForeign(`^(?:${entry.replace(/\(\?-?i\)/g, "")})$`, "i");
}
