import { existsSync } from "node:fs";
import { dirname, extname, join, posix, resolve } from "node:path";
import { foldersUpFrom, isWithin, portablePath } from "../files";
import type { ConfigurationReader } from "../lists";
import { parsePattern } from "../patterns";
import { isTable } from "../settings";
import { type Imported, inAnyCase, stringsIn, translate } from "./imported";

const NAME = /^\.?c[sS]pell(?:\.config)?\.\w+$/;
const DATA = /^\.(?:jsonc?|ya?ml|toml)$/;
const PROGRAM = /^\.[cm]?[jt]s$/;
/** Where cspell looks, from the project's folder. */
const CSPELL_FOLDERS = [".", ".config", ".vscode"];
const MOST_FILES = 100;

type Table = Record<string, unknown>;

/** Reads cspell's settings in each of their forms, with the files that they import. */
export class CspellReader {
  private readonly found: Imported[] = [];
  private readonly seen = new Set<string>();
  /** A file may use the patterns that its imports have named. */
  private readonly named = new Map<string, string[]>();

  constructor(
    private readonly root: string,
    private readonly reader: ConfigurationReader,
  ) {}

  read(): Imported[] {
    const { root, reader } = this;
    for (const folder of CSPELL_FOLDERS.map((name) => join(root, name))) {
      for (const name of reader.names(folder, (name) => NAME.test(name) && isSettings(name)))
        this.readFile(join(folder, name), root);
    }
    const [manifest, editor] = [join(root, "package.json"), join(root, ".vscode/settings.json")];
    this.take(manifest, reader.dataAbout(manifest, '"cspell"').cspell, root, root);
    const prefixed = Object.entries(reader.dataAbout(editor, '"cSpell.')).filter(([key]) => key.startsWith("cSpell."));
    if (prefixed.length > 0) {
      const settings = Object.fromEntries(prefixed.map(([key, value]) => [key.slice("cSpell.".length), value]));
      this.take(editor, settings, root, root);
    }
    return this.found;
  }

  private readFile(path: string, globRoot: string): void {
    if (this.seen.has(path) || this.seen.size >= MOST_FILES) return;
    this.seen.add(path);
    if (PROGRAM.test(extname(path))) this.found.push({ path, notTaken: ["all, since it is a program"] });
    else this.take(path, this.reader.data(path), dirname(path), globRoot);
  }

  /** Paths start at `folder`, and globs at `globRoot`. */
  private take(path: string, settings: unknown, folder: string, globRoot: string): void {
    if (!isTable(settings)) return;
    const missing = stringsIn(settings.import).filter((name) => {
      const imported = this.locate(name, folder);
      if (imported) this.readFile(imported, dirname(imported));
      return !imported;
    });
    for (const { name, pattern } of tablesIn(settings.patterns)) this.named.set(String(name), stringsIn(pattern));
    const custom = isTable(settings.customDictionaries) ? Object.values(settings.customDictionaries) : [];
    const dictionaries = tablesIn([settings.dictionaryDefinitions, custom].flat());
    const sources = stringsIn(settings.ignoreRegExpList).flatMap((entry) => this.named.get(entry) ?? entry);
    // Those that cspell has built in, such as "Urls", stand for what is no prose here either.
    const own = sources.filter((source) => !/^[A-Z][A-Za-z0-9]*$/.test(source));
    const { patterns, notTaken } = translate(own, (source) => parsePattern(source, "im"));
    const base = typeof settings.globRoot === "string" ? this.expand(settings.globRoot, folder) : globRoot;
    this.found.push({
      path,
      words: [settings, ...dictionaries].flatMap(wordsOf),
      ignorePaths: globsOf(settings.ignorePaths).flatMap((glob) => this.fromRoot(glob, base)),
      patterns,
      notTaken: [...missing.map((name) => `the import ${name}, which is no file here`), ...notTaken],
    });
    for (const { path: name } of dictionaries) if (typeof name === "string") this.readList(this.expand(name, folder));
  }

  private readList(path: string): void {
    if (this.seen.has(path)) return;
    this.seen.add(path);
    if (/\.(?:gz|b?trie)$/.test(path)) this.found.push({ path, notTaken: ["all, since it is a compiled dictionary"] });
    else this.found.push({ path, words: wordsOf({ words: this.reader.wordList(path) }) });
  }

  /** A path, or a file of an installed package. Nothing is fetched. */
  private locate(name: string, folder: string): string | undefined {
    const near = this.expand(name, folder);
    this.reader.paths.add(near);
    const packaged = foldersUpFrom(folder).map((above) => join(above, "node_modules", name));
    const candidates = [near, ...packaged, ...packaged.map((path) => join(path, "cspell-ext.json"))];
    return candidates.find((path) => isSettings(path) && existsSync(path));
  }

  private expand(name: string, folder: string): string {
    return resolve(
      folder,
      name.replace(/^\$\{(?:workspaceFolder|workspaceRoot|root|cwd)(?::[^}]*)?\}/, () => this.root),
    );
  }

  /** To cspell, a glob that starts with "**" holds everywhere, and any other below its file's folder. */
  private fromRoot(written: string, base: string): string[] {
    const [, not, glob] = /^(!?)(?:\$\{(?:workspaceFolder|cwd)\})?(.*)$/s.exec(written) as RegExpExecArray;
    if (glob.startsWith("**") || portablePath(this.root, base) === "") return [not + glob];
    if (!isWithin(this.root, base)) return [];
    return [not + posix.join("/", portablePath(this.root, base), /\/./.test(glob) ? glob : `**/${glob}`)];
  }
}

function isSettings(path: string): boolean {
  return DATA.test(extname(path)) || PROGRAM.test(extname(path));
}

function tablesIn(value: unknown): Table[] {
  return [value].flat().filter(isTable);
}

function globsOf(value: unknown): string[] {
  return [value].flat().flatMap((item) => stringsIn(isTable(item) ? item.glob : item));
}

/** "~" before a word is about case, and "*" and "+" at its ends about compounds. */
function wordsOf({ words, userWords, ignoreWords, flagWords }: Table): string[] {
  const listed = [words, userWords, ignoreWords].flatMap(stringsIn);
  const allowed = listed.filter((word) => !word.startsWith("!")).map((word) => word.replace(/^[~*+]+|\*$/g, ""));
  const ignored = new Set(stringsIn(ignoreWords).map((word) => word.toLowerCase()));
  const forbidden = [...listed.filter((word) => word.startsWith("!")), ...stringsIn(flagWords)].flatMap((entry) => {
    const [word, instead] = entry
      .replace(/^!/, "")
      .split(/->|:/, 2)
      .map((part) => part.trim());
    return ignored.has(word.toLowerCase()) ? [] : `!${word}${instead ? ` -> ${instead}` : ""}`;
  });
  return [...inAnyCase(allowed), ...forbidden];
}
