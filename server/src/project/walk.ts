import { type Dirent, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { TimeSlice } from "../check/scheduling";
import { causeOf, portablePath, tryReadText } from "./files";

const NEVER_ENTERED = new Set([".git", ".hg", ".svn", "node_modules", ".venv", ".ipynb_checkpoints"]);

interface GitIgnore {
  readonly folder: string;
  readonly rules: Ignore;
}

export interface WalkOptions {
  /** Asked for each folder below the first. */
  readonly enters: (folder: string) => boolean;
  /** Asked for each file and link, before git's rules are. */
  readonly wants: (path: string) => boolean;
  readonly onUnreadable?: (folder: string, cause: string) => void;
  readonly signal?: AbortSignal;
}

/**
 * The files below a folder that git does not ignore, in order of name. Links are listed and never followed, so there
 * are no loops.
 */
export async function* walk(start: string, options: WalkOptions): AsyncGenerator<{ path: string; isLink: boolean }> {
  const slice = new TimeSlice(options.signal);
  async function* visit(folder: string, inherited: readonly GitIgnore[]): ReturnType<typeof walk> {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      options.onUnreadable?.(folder, causeOf(error));
    }
    const holds = (name: string) => entries.some((entry) => entry.name === name);
    const isRepository = holds(".git");
    const ignores = [...(isRepository ? [] : inherited), ...(isRepository || holds(".gitignore") ? read(folder) : [])];
    for (const entry of entries) {
      if (slice.isOver) await slice.next();
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (NEVER_ENTERED.has(entry.name) || isIgnored(ignores, path, "/") || !options.enters(path)) continue;
        yield* visit(path, ignores);
      } else if ((entry.isFile() || entry.isSymbolicLink()) && options.wants(path) && !isIgnored(ignores, path)) {
        yield { path, isLink: entry.isSymbolicLink() };
      }
    }
  }
  const above = ignoresAbove(start);
  // Whoever names an ignored folder wants it checked.
  yield* visit(start, isIgnored(above, start, "/") ? [] : above);
}

function read(folder: string): GitIgnore[] {
  const texts = [".git/info/exclude", ".gitignore"].flatMap((name) => tryReadText(join(folder, name)) ?? []);
  return texts.length > 0
    ? [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(texts.join("\n")) }]
    : [];
}

/** The rules of the folders above, up to the repository's root. Outside a repository there are none. */
function ignoresAbove(start: string): GitIgnore[] {
  const folders: string[] = [];
  for (let folder = start; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [];
    folders.unshift(dirname(folder));
  }
  return folders.flatMap(read);
}

/** The nearest file that has a rule for the path decides. */
function isIgnored(ignores: readonly GitIgnore[], path: string, suffix = ""): boolean {
  for (const { folder, rules } of ignores.toReversed()) {
    const { ignored, unignored } = rules.test(portablePath(folder, path) + suffix);
    if (ignored || unignored) return ignored;
  }
  return false;
}
