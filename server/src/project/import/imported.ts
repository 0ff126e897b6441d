// What all readers of other checkers' settings share.

import type { Pattern, PatternTarget } from "../../check/patterns";
import { portablePath } from "../disk/files";
import type { ConfigurationReader } from "../settings/configuration-reader";

export type Table = Record<string, unknown>;

/** What one file of another checker gives, or one section of it. */
export interface Imported {
  readonly path: string;
  /** As in a word list, those that forbid a word included. */
  readonly words?: readonly string[];
  /** As they are written. They are only counted: `OtherChecker.treats` knows what they mean. */
  readonly ignorePaths?: readonly string[];
  readonly patterns?: readonly Pattern[];
  /** What it holds that cannot be read, with the reason. It may protect text that `fix` would change. */
  readonly notTaken?: readonly string[];
}

/**
 * What a checker does with a file, or with all that a folder holds. It `passes` over what it is not set up for, and
 * `excludedBy` is the file of settings that tells it to keep away.
 */
export type Treatment = "reads" | "passes" | { readonly excludedBy: string };

/** The settings of one checker, as they hold in one folder and below it. Paths are absolute. */
export interface OtherChecker {
  treats(path: string, isFolder: boolean): Treatment;
  /** What holds for a file, or without one for any file. Files that are treated alike get the same objects. */
  imports(path?: string): readonly Imported[];
}

/** A folder in which settings are looked for. */
export interface SearchedFolder {
  readonly path: string;
  /** Of the files and folders in it. */
  readonly names: ReadonlySet<string>;
  readonly reader: ConfigurationReader;
}

export interface CheckerDefinition<Checker extends OtherChecker = OtherChecker> {
  /** Matches the names of the files and folders that may hold its settings. */
  readonly names: RegExp;
  /** Undefined if the folder has no settings of its own. `outer` are those that hold in the folder above. */
  find(folder: SearchedFolder, outer?: Checker): Checker | undefined;
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** For the checkers that allow a word in any case. */
export function inAnyCase(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, word.toLowerCase()]);
}

export function forbidding(word: string, instead?: string): string {
  return `!${word}${instead ? ` -> ${instead}` : ""}`;
}

/** Whether the name of the file, or of a folder on the way to it, starts with a dot. */
export function isDotted(folder: string, path: string): boolean {
  return /(?:^|\/)\./.test(portablePath(folder, path));
}

/** A pattern in a syntax that JavaScript lacks is no fault of its file. */
export function translate(
  sources: readonly string[],
  target: PatternTarget,
  compile: (source: string) => RegExp | undefined,
) {
  const patterns: Pattern[] = [];
  const notTaken: string[] = [];
  for (const source of sources) {
    try {
      const regex = compile(source);
      if (regex) patterns.push({ regex, target });
    } catch {
      notTaken.push(`the pattern ${source}, which JavaScript cannot read`);
    }
  }
  return { patterns, notTaken };
}

export function joined(...parts: readonly ReturnType<typeof translate>[]): ReturnType<typeof translate> {
  return { patterns: parts.flatMap((part) => part.patterns), notTaken: parts.flatMap((part) => part.notTaken) };
}
