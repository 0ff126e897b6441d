import { basename, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { escapeForPattern } from "../../check/patterns";
import { portablePath } from "../disk/files";
import { isTable, tableAt } from "../settings/resolve";
import { compileForeign, expandBraces } from "./foreign-patterns";
import {
  type CheckerDefinition,
  forbidding,
  type Imported,
  inAnyCase,
  isDotted,
  joined,
  type OtherChecker,
  type SearchedFolder,
  stringsIn,
  type Table,
  type Treatment,
  translate,
} from "./imported";
import { typeFinder } from "./typos-types";

/** Each file, with the table in it that holds the settings. The first that is there wins. */
const FILES = [
  ["typos.toml"],
  ["_typos.toml"],
  [".typos.toml"],
  ["Cargo.toml", "workspace", "metadata"],
  ["Cargo.toml", "package", "metadata"],
  ["pyproject.toml", "tool"],
];

export const TYPOS: CheckerDefinition<Typos> = {
  names: /^(?:[_.]?typos\.toml|Cargo\.toml|pyproject\.toml|\.ignore)$/,
  find(folder, outer) {
    for (const [name, ...keys] of FILES.filter(([name]) => folder.names.has(name))) {
      const path = join(folder.path, name);
      const settings =
        keys.length > 0
          ? tableAt(folder.reader.dataAbout(path, "typos"), keys).typos
          : tableAt(folder.reader.data(path), []);
      if (isTable(settings)) return new Typos(folder, path, settings, outer);
    }
    return undefined;
  },
};

/** The nearest settings alone say which words are right, but a run in a folder above never enters what that excludes. */
class Typos implements OtherChecker {
  private readonly folder: string;
  private readonly excluded: readonly { readonly excludedBy: string; readonly rules: Ignore }[];
  private readonly typeOf: (name: string) => string | undefined;
  /** By the type of file; the key is undefined for the types that have no table. */
  private readonly sections = new Map<string | undefined, { imported: Imported; checksFile: boolean }>();
  private readonly skipsDotted: boolean;

  constructor(
    { path: folder, names, reader }: SearchedFolder,
    private readonly path: string,
    settings: Table,
    private readonly outer?: Typos,
  ) {
    this.folder = folder;
    const files = tableAt(settings, ["files"]);
    const globs = stringsIn(files["extend-exclude"]);
    const dotIgnore = join(folder, ".ignore");
    const heedsDotIgnore = names.has(".ignore") && (files["ignore-dot"] ?? files["ignore-files"]) !== false;
    this.excluded = [
      { excludedBy: path, rules: rulesOf(globs.flatMap(expandBraces).join("\n")) },
      ...(heedsDotIgnore ? [{ excludedBy: dotIgnore, rules: rulesOf(reader.text(dotIgnore)) }] : []),
    ];
    this.skipsDotted = files["ignore-hidden"] !== false;
    const usual = tableAt(settings, ["default"]);
    const types = Object.keys(tableAt(settings, ["type"])).map(
      (type) => [type, tableAt(settings, ["type", type])] as const,
    );
    this.typeOf = typeFinder(new Map(types.map(([type, table]) => [type, stringsIn(table["extend-glob"])])));
    for (const [type, table] of [[undefined, {} as Table] as const, ...types]) {
      const imported = { ...importFrom([usual, table]), path, ignorePaths: globs };
      this.sections.set(type, { imported, checksFile: (table["check-file"] ?? usual["check-file"]) !== false });
    }
  }

  treats(path: string, isFolder: boolean): Treatment {
    const exclusion = this.exclusionOf(path, isFolder);
    if (exclusion) return exclusion;
    if (!isFolder && !this.sectionOf(path)?.checksFile) return { excludedBy: this.path };
    return this.skipsDotted && isDotted(this.folder, path) ? "passes" : "reads";
  }

  imports(path?: string): readonly Imported[] {
    const sections = path === undefined ? [...this.sections.values()] : [this.sectionOf(path)];
    return sections.flatMap((section) => section?.imported ?? []);
  }

  private exclusionOf(path: string, isFolder: boolean): Treatment | undefined {
    const name = portablePath(this.folder, path) + (isFolder ? "/" : "");
    return this.outer?.exclusionOf(path, isFolder) ?? this.excluded.find(({ rules }) => rules.ignores(name));
  }

  private sectionOf(path: string) {
    return this.sections.get(this.typeOf(basename(path))) ?? this.sections.get(undefined);
  }
}

function rulesOf(lines: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
}

/** A type's table adds to the default one. */
function importFrom(tables: readonly Table[]): Omit<Imported, "path"> {
  const list = (key: string) => tables.flatMap((table) => stringsIn(table[key]));
  const pairs = (key: string) => [...new Map(tables.flatMap((table) => Object.entries(tableAt(table, [key]))))];
  const allowed = (key: string) => pairs(key).flatMap(([word, right]) => (word === right ? word : []));
  const corrected = [...pairs("extend-words"), ...pairs("extend-identifiers")].filter(
    ([word, right]) => word !== right,
  );
  // An identifier counts only whole and in its own case, which a word list cannot say.
  const identifiers = allowed("extend-identifiers").map(escapeForPattern);
  const exact = identifiers.length > 0 ? [`^(?:${identifiers.join("|")})$`] : [];
  return {
    words: [
      ...inAnyCase(allowed("extend-words")),
      ...corrected.map(([word, right]) => forbidding(word, String(right))),
    ],
    ...joined(
      translate(list("extend-ignore-re"), "file", compileForeign),
      translate(list("extend-ignore-words-re"), "word", compileForeign),
      translate([...list("extend-ignore-identifiers-re"), ...exact], "identifier", compileForeign),
    ),
  };
}
