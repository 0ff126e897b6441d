// Finds cspell's settings, and follows their imports.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import { foldersUpFrom } from "../disk/files";
import { isTable } from "../settings/resolve";
import { type SearchedFolder, stringsIn } from "./imported";

/** The settings of one file, or one of its `overrides` or `languageSettings`. */
export interface CspellSection {
  readonly path: string;
  readonly values: Record<string, unknown>;
  /** The folder that cspell would be run in. */
  readonly home: string;
  /** Where its globs start. */
  readonly globRoot: string;
  readonly notTaken?: readonly string[];
}

const PROGRAM = /^\.[cm]?[jt]s$/;
const MOST_FILES = 100;
/** These packages hold general dictionaries, and nothing that a project wants left alone. */
export const GENERAL_DICTIONARY = /@cspell[\\/](?:dict-|cspell-bundled-dicts)/;

const each = (stems: string, extensions: string) =>
  stems.split(" ").flatMap((stem) => extensions.split(" ").map((extension) => `${stem}.${extension}`));
const ALL = "json jsonc yaml yml mjs cjs js toml mts ts cts";
/** Where cspell looks in a folder, after `package.json`. It takes the first that is there. */
const PLACES = [
  ...each(".cspell cspell .cSpell cSpell", "json"),
  ...each(".cspell cspell", "jsonc"),
  ...each(".vscode/cspell .vscode/cSpell .vscode/.cspell", "json"),
  ...each(".cspell.config", "json jsonc yaml yml"),
  ...each("cspell.config .cspell.config", ALL),
  ...each(".cspell cspell", "yaml yml"),
  ...each(".config/.cspell .config/cspell .config/.cSpell .config/cSpell", "json"),
  ...each(".config/.cspell .config/cspell", "jsonc"),
  ...each(".config/cspell.config .config/.cspell.config", ALL),
  ...each(".config/cspell", "yaml yml"),
];

/** Reads the settings of one folder. Each file follows those that it imports, since it wins over them. */
export class CspellFiles {
  private readonly seen = new Set<string>();

  constructor(private readonly folder: SearchedFolder) {}

  /** Those of the command line, which the editor's extension reads too. */
  shared(): CspellSection[] {
    const { path: folder, names, reader } = this.folder;
    const manifest = join(folder, "package.json");
    const inManifest = names.has("package.json") && reader.dataAbout(manifest, '"cspell"').cspell;
    if (isTable(inManifest)) return this.take(manifest, inManifest, folder);
    const nested = [".vscode", ".config"].flatMap((inner) =>
      names.has(inner)
        ? reader.names(join(folder, inner), (name) => /cspell/i.test(name)).map((name) => `${inner}/${name}`)
        : [],
    );
    const place = PLACES.find((name) => names.has(name) || nested.includes(name));
    return place ? this.read(join(folder, place)) : [];
  }

  /** Those in the settings of VS Code. */
  ofEditor(): CspellSection[] {
    const { path: folder, names, reader } = this.folder;
    const path = join(folder, ".vscode/settings.json");
    const all = names.has(".vscode") ? Object.entries(reader.dataAbout(path, '"cSpell.')) : [];
    const own = all.flatMap(([key, value]) =>
      key.startsWith("cSpell.") ? [[key.slice("cSpell.".length), value]] : [],
    );
    // A project that has moved over may well turn the extension off, and does not mean to hide all its files.
    const wanted = own.filter(([key]) => key !== "enabled");
    return wanted.length > 0 ? this.take(path, Object.fromEntries(wanted), folder) : [];
  }

  private read(path: string): CspellSection[] {
    if (this.seen.has(path) || this.seen.size >= MOST_FILES) return [];
    this.seen.add(path);
    const home = this.folder.path;
    if (PROGRAM.test(extname(path)))
      return [{ path, values: {}, home, globRoot: home, notTaken: ["all, since it is a program"] }];
    const data = this.folder.reader.data(path);
    const values = basename(path) === "package.json" && isTable(data) ? data.cspell : data;
    return this.take(path, isTable(values) ? values : {}, dirname(path));
  }

  /** The names of imports start at `base`. */
  private take(path: string, values: CspellSection["values"], base: string): CspellSection[] {
    const home = this.folder.path;
    const notTaken: string[] = [];
    const imported = stringsIn(values.import).flatMap((name) => {
      if (GENERAL_DICTIONARY.test(name)) return [];
      const found = this.locate(name, base);
      if (!found) notTaken.push(`the import ${name}, which is no file here`);
      return found ? this.read(found) : [];
    });
    const outside = /^\.(?:vscode|config)$/.test(basename(base)) ? dirname(base) : base;
    const usual = String(values.version) === "0.1" ? home : outside;
    const globRoot = typeof values.globRoot === "string" ? expand(values.globRoot, outside, home) : usual;
    return [...imported, { path, values, home, globRoot, notTaken }];
  }

  /** A path, or a file of an installed package. Nothing is fetched. */
  private locate(name: string, base: string): string | undefined {
    const { path: home, reader } = this.folder;
    const near = expand(name, base, home);
    reader.note(near);
    const packaged = foldersUpFrom(base).map((above) => join(above, "node_modules", name));
    const found = [near, ...packaged].find(existsSync);
    if (!found || !statSync(found).isDirectory()) return found;
    const { exports, main } = reader.dataAbout(join(found, "package.json"), "");
    const entries = stringsIn([isTable(exports) ? exports["."] : exports, main, "cspell-ext.json"]);
    return entries.map((entry) => join(found, entry)).find(existsSync);
  }
}

/** A path as cspell's settings write it: from `base`, from the user's home, or from a variable for the workspace. */
export function expand(name: string, base: string, workspace: string): string {
  const full = name
    .replace(/^\$\{(?:workspaceFolder|workspaceRoot|root|cwd)(?::[^}]*)?\}/, () => workspace)
    .replace(/^~(?=[\\/])/, homedir);
  return resolve(base, full);
}
