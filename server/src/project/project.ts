import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isOwnCodeByName } from "../check/code/files";
import { type Pattern, parsePattern } from "../check/patterns";
import type { Policy } from "../check/policy";
import { formatOfName } from "../prose/choose-format";
import { type FormatSettings, formatSettingsOf } from "../prose/settings";
import { portablePath, userWordList } from "./disk/files";
import type { Imported } from "./import/imported";
import { OtherCheckers } from "./import/other-checkers";
import { parseIgnoreFile } from "./lists/ignore-file";
import { IgnoreList } from "./lists/ignore-list";
import { ConfigurationReader } from "./settings/configuration-reader";
import { PolicyLists } from "./settings/policy-lists";
import { type Layer, type ResolvedSettings, resolveSettings } from "./settings/resolve";
import type { Settings } from "./settings/schema";
import { Scope } from "./settings/scope";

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
  readonly others?: OtherCheckers;
  /** All that it takes from the other checkers of its folder, for whichever files. */
  readonly imports: readonly Imported[];
  /** Knows every file that the project was read from, and the missing ones that it looked for. */
  private readonly reader: ConfigurationReader;
  private readonly problemsAtFirst: readonly string[];
  private readonly hasSettingsFile: boolean;
  private readonly lists: PolicyLists;
  private readonly ignored?: IgnoreList;

  /** Untitled text outside any workspace has no root. */
  constructor(
    readonly root: string | undefined,
    editorSettings: unknown,
    flags: unknown,
    watch?: (folder: string) => void,
  ) {
    const reader = new ConfigurationReader(watch);
    this.reader = reader;
    const own = (name: string) => (root === undefined ? [] : [join(root, name)]);
    const layers: Layer[] = [
      { origin: EDITOR, values: editorSettings },
      ...own(SETTINGS_FILE).map((origin) => ({ origin, values: reader.data(origin), fromProject: true })),
      { origin: FLAGS, values: flags },
    ];
    const { settings, origins, problems } = resolveSettings(layers);
    this.settings = settings;
    this.origins = origins;
    this.hasSettingsFile = own(SETTINGS_FILE).some(existsSync);
    this.others = root === undefined ? undefined : new OtherCheckers(root, reader);
    this.imports = this.others?.imports() ?? [];
    this.scope = new Scope(settings, (name, isFolder) => this.others?.hiddenBy(resolve(root ?? "", name), isFolder));
    this.formatSettings = formatSettingsOf(settings);

    const levels = layers.map((layer) => ({ origin: layer.origin, ...resolveSettings([layer]).settings }));
    const named = levels.flatMap(({ origin, wordLists }) =>
      wordLists.flatMap((path) =>
        reader.wordList(resolve(root ?? homedir(), expandHome(path)), `${origin}: "wordLists"`),
      ),
    );
    const usual = [userWordList(), ...own(WORDS_FILE)].flatMap((path) => reader.wordList(path));
    const patterns = levels.flatMap(({ origin, ignorePatterns }) =>
      ignorePatterns.flatMap((written) => this.compile(written, origin)),
    );
    this.lists = new PolicyLists([...settings.words, ...usual, ...named], patterns);

    const [ignoreFile] = own(IGNORE_FILE);
    const { places, badLines } = parseIgnoreFile(ignoreFile ? reader.text(ignoreFile) : "");
    this.ignored = root === undefined ? undefined : new IgnoreList(root, places);
    if (badLines[0])
      reader.problems.push(`${ignoreFile}: line ${badLines[0]} is not of the form "file: some [word] here"`);

    this.problemsAtFirst = [...new Set([...problems, ...reader.problems])];
  }

  /** What is wrong with the settings, a line each. While there is any, nothing may be fixed unasked. The list grows when a pattern proves slow. */
  get problems(): readonly string[] {
    const slow = Array.from(this.lists.slowPatterns, (pattern) => `the ignored pattern ${pattern} is too slow`);
    return [...this.problemsAtFirst, ...slow];
  }

  /** Why a file is not fixed unasked: another checker's settings may protect it in a way that we cannot read. */
  unreadSettings(path?: string): string | undefined {
    const [problem] = (path && this.others?.problemsAround(path)) || [];
    if (problem || this.hasSettingsFile) return problem;
    const file = this.importsFor(path).find(({ notTaken }) => notTaken?.length);
    return (
      file &&
      `${this.nameOf(file.path)} may protect text in a way that Misprint cannot read (${file.notTaken?.[0]}). ` +
        `Add a ${SETTINGS_FILE} that says what to leave alone; {} will do`
    );
  }

  /** The path that globs and the ignore file know a file by. */
  nameOf(path: string): string {
    return portablePath(this.root ?? dirname(path), path);
  }

  /** Whether a walk through its folders takes the file for its prose. */
  checks(path: string): boolean {
    return this.includes(path) && !this.scope.ignores(this.nameOf(path));
  }

  /** Whether the file's name and all that is not prose in it are checked. `include` is about prose alone. */
  checksCode(path: string): boolean {
    const name = this.nameOf(path);
    return this.settings.code && isOwnCodeByName(name) && !this.scope.ignores(name);
  }

  /** Whether a walk would take the file if nothing ignored it. */
  includes(path: string): boolean {
    return this.scope.includes(this.nameOf(path), this.scope.isDocument(formatOfName(path)));
  }

  /** Whether a walk would take the file if it were a document. */
  lacksOnlyType(path: string): boolean {
    const name = this.nameOf(path);
    return this.scope.includes(name, true) && !this.scope.ignores(name);
  }

  /** The policy for one of its files, or for untitled text. */
  policy(path?: string): Policy {
    const { sensitivity, dialect, grammar, punctuation } = this.settings;
    const ignored = path === undefined ? undefined : this.ignored?.placesFor(path);
    return { sensitivity, dialect, grammar, punctuation, ignored, ...this.lists.with(this.importsFor(path)) };
  }

  /** Whether the project has to be read again after a change to this file or folder. */
  dependsOn(changed: string): boolean {
    return Boolean(
      this.reader.dependsOn(changed) || this.others?.dependsOn(changed) || this.ignored?.isStaleAfter(changed),
    );
  }

  private importsFor(path?: string): readonly Imported[] {
    return this.others?.imports(path ?? join(this.root ?? "", "untitled")) ?? [];
  }

  private compile(written: string, origin: string): Pattern[] {
    try {
      return [{ regex: parsePattern(written, "m"), target: "file" }];
    } catch (error) {
      const cause = (error as Error).message.split(": ").at(-1)?.toLowerCase();
      this.reader.problems.push(`${origin}: ${written} in "ignorePatterns" is no regular expression: ${cause}`);
      return [];
    }
  }
}

function expandHome(path: string): string {
  return /^~[\\/]/.test(path) ? join(homedir(), path.slice(2)) : path;
}
