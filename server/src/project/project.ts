import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { IgnoredPatterns } from "../check/ignored-patterns";
import type { Policy } from "../check/policy";
import { WordList } from "../check/vocabulary/word-list";
import { formatOfName } from "../prose/choose-format";
import { type FormatSettings, formatSettingsOf } from "../prose/settings";
import { portablePath, userWordList } from "./files";
import { parseIgnoreFile } from "./ignore-file";
import { IgnoreList } from "./ignore-list";
import type { Imported } from "./import/imported";
import { readOtherCheckers } from "./import/other-checkers";
import { ConfigurationReader } from "./lists";
import { parsePattern } from "./patterns";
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
  readonly scope: Scope;
  readonly formatSettings: FormatSettings;
  /** What it takes from the files of other checkers. */
  readonly imports: readonly Imported[];
  readonly patterns: IgnoredPatterns;
  /** Knows every file that it was read from, or would have been. */
  readonly reader = new ConfigurationReader();
  private readonly problemsAtFirst: readonly string[];
  private readonly allowed: WordList;
  private readonly imported: WordList;
  private readonly ignored?: IgnoreList;

  /** Untitled text outside any workspace has no root. */
  constructor(
    readonly root: string | undefined,
    editorSettings: unknown,
    flags: unknown,
  ) {
    const { reader } = this;
    const own = (name: string) => (root === undefined ? [] : [join(root, name)]);
    const layers: Layer[] = [
      { origin: EDITOR, values: editorSettings },
      ...own(SETTINGS_FILE).map((origin) => ({ origin, values: reader.data(origin), fromProject: true })),
      { origin: FLAGS, values: flags },
    ];
    const { settings, origins, problems } = resolveSettings(layers);
    this.settings = settings;
    this.origins = origins;
    this.imports = root === undefined ? [] : readOtherCheckers(root, reader);
    this.scope = new Scope(settings, this.imports);
    this.formatSettings = formatSettingsOf(settings);

    const levels = layers.map((layer) => ({ origin: layer.origin, ...resolveSettings([layer]).settings }));
    const named = levels.flatMap(({ origin, wordLists }) =>
      wordLists.flatMap((path) =>
        reader.wordList(resolve(root ?? homedir(), expandHome(path)), `${origin}: "wordLists"`),
      ),
    );
    const usual = [userWordList(), ...own(WORDS_FILE)].flatMap((path) => reader.wordList(path));
    const theirs = this.imports.flatMap(({ words = [] }) => words);
    this.allowed = new WordList([...settings.words, ...usual, ...named, ...theirs.filter(isForbidding)]);
    this.imported = new WordList(theirs.filter((entry) => !isForbidding(entry)));
    this.patterns = new IgnoredPatterns([
      ...levels.flatMap(({ origin, ignorePatterns }) =>
        ignorePatterns.flatMap((written) => this.compile(written, origin)),
      ),
      ...this.imports.flatMap(({ patterns = [] }) => patterns),
    ]);

    const [ignoreFile] = own(IGNORE_FILE);
    const { places, badLines } = parseIgnoreFile(ignoreFile ? reader.text(ignoreFile) : "");
    this.ignored = root === undefined ? undefined : new IgnoreList(root, places);
    if (badLines[0])
      reader.problems.push(`${ignoreFile}: line ${badLines[0]} is not of the form "file: some [word] here"`);

    this.problemsAtFirst = [...new Set([...problems, ...reader.problems])];
  }

  /** Each is one line. While there is one, nothing may be fixed unasked. A slow pattern shows only in use. */
  get problems(): readonly string[] {
    const slow = Array.from(this.patterns.givenUp, (pattern) => `the ignored pattern ${pattern} is too slow`);
    return [...this.problemsAtFirst, ...slow];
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
    const { sensitivity, dialect, grammar, punctuation } = this.settings;
    const ignored = path === undefined ? undefined : this.ignored?.placesFor(path);
    return {
      sensitivity,
      dialect,
      grammar,
      punctuation,
      allowed: this.allowed,
      imported: this.imported,
      ignored,
      patterns: this.patterns,
    };
  }

  /** Whether a change to this file or folder makes it stale. */
  dependsOn(changed: string): boolean {
    return this.reader.dependsOn(changed) || (this.ignored?.isStaleAfter(changed) ?? false);
  }

  private compile(written: string, origin: string): RegExp[] {
    try {
      return [parsePattern(written, "m")];
    } catch (error) {
      const cause = (error as Error).message.split(": ").at(-1)?.toLowerCase();
      this.reader.problems.push(`${origin}: ${written} in "ignorePatterns" is no regular expression: ${cause}`);
      return [];
    }
  }
}

function isForbidding(entry: string): boolean {
  return entry.startsWith("!");
}

function expandHome(path: string): string {
  return /^~[\\/]/.test(path) ? join(homedir(), path.slice(2)) : path;
}
