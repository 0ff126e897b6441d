import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Policy } from "../check/policy";
import { WordList } from "../check/vocabulary/word-list";
import { formatOfName } from "../prose/choose-format";
import { type FormatSettings, formatSettingsOf } from "../prose/settings";
import { isWithin, portablePath, userWordList } from "./files";
import { parseIgnoreFile } from "./ignore-file";
import { IgnoreList } from "./ignore-list";
import { ConfigurationReader } from "./lists";
import type { Settings } from "./schema";
import { Scope } from "./scope";
import { type Layer, type ResolvedSettings, resolveSettings } from "./settings";

export const SETTINGS_FILE = ".misprint.json";
export const WORDS_FILE = ".misprint-words";
export const IGNORE_FILE = ".misprint-ignore";

export const EDITOR = "editor settings";
export const FLAGS = "command line";

/** The settings and lists in force in one project, as they were on disk when it was made. */
export class Project implements ResolvedSettings {
  readonly settings: Settings;
  readonly origins: ResolvedSettings["origins"];
  readonly problems: readonly string[];
  readonly scope: Scope;
  readonly formatSettings: FormatSettings;
  /** Every file that it was read from, or would have been. */
  readonly paths: ReadonlySet<string>;
  private readonly allowed: WordList;
  private readonly imported: WordList;
  private readonly ignored?: IgnoreList;

  /** Untitled text outside any workspace has no root. */
  constructor(
    readonly root: string | undefined,
    editorSettings: unknown,
    flags: unknown,
  ) {
    const reader = new ConfigurationReader();
    const own = (name: string) => (root === undefined ? [] : [join(root, name)]);
    const layers: Layer[] = [
      { origin: EDITOR, values: editorSettings },
      ...own(SETTINGS_FILE).map((origin) => ({ origin, values: reader.json(origin), fromProject: true })),
      { origin: FLAGS, values: flags },
    ];
    const { settings, origins, problems } = resolveSettings(layers);
    this.settings = settings;
    this.origins = origins;
    this.scope = new Scope(settings);
    this.formatSettings = formatSettingsOf(settings);

    const named = layers.flatMap((layer) =>
      resolveSettings([layer]).settings.wordLists.flatMap((path) =>
        reader.wordList(resolve(root ?? homedir(), expandHome(path)), `${layer.origin}: "wordLists"`),
      ),
    );
    const usual = [userWordList(), ...own(WORDS_FILE)].flatMap((path) => reader.wordList(path));
    this.allowed = new WordList([...settings.words, ...usual, ...named]);
    this.imported = new WordList(root === undefined ? [] : reader.importedWords(root));

    const [ignoreFile] = own(IGNORE_FILE);
    const { places, badLines } = parseIgnoreFile(ignoreFile ? reader.text(ignoreFile) : "");
    this.ignored = root === undefined ? undefined : new IgnoreList(root, places);
    if (badLines[0])
      reader.problems.push(`${ignoreFile}: line ${badLines[0]} is not of the form "file: some [word] here"`);

    this.paths = reader.paths;
    this.problems = [...problems, ...reader.problems];
  }

  /** The path that globs and the ignore file know a file by. */
  nameOf(path: string): string {
    return portablePath(this.root ?? dirname(path), path);
  }

  /** Whether a walk through its folders takes the file. */
  checks(path: string): boolean {
    const name = this.nameOf(path);
    return this.scope.includes(name, this.scope.isDocument(formatOfName(path))) && !this.scope.ignores(name);
  }

  /** Whether a walk would take the file if it were a document. */
  lacksOnlyType(path: string): boolean {
    const name = this.nameOf(path);
    return this.scope.includes(name, true) && !this.scope.ignores(name);
  }

  /** What it asks of one of its files, or of untitled text. */
  policy(path?: string): Policy {
    const { sensitivity, dialect, grammar } = this.settings;
    const ignored = path === undefined ? undefined : this.ignored?.placesFor(path);
    return { sensitivity, dialect, grammar, allowed: this.allowed, imported: this.imported, ignored };
  }

  /** Whether a change to this file or folder makes it stale. */
  dependsOn(changed: string): boolean {
    if (this.root !== undefined && dirname(changed) === join(this.root, ".vscode")) return true;
    if (this.ignored?.isStaleAfter(changed)) return true;
    return [...this.paths].some((path) => isWithin(changed, path));
  }
}

function expandHome(path: string): string {
  return /^~[\\/]/.test(path) ? join(homedir(), path.slice(2)) : path;
}
