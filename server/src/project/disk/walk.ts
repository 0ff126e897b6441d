import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { TimeSlice } from "../../check/scheduling";
import { causeOf, foldersUpFrom, isWithin } from "./files";
import { filesOfGit, repositoryOf } from "./git";
import { GitIgnore } from "./gitignore";

const NEVER_ENTERED = new Set([".git", ".hg", ".svn", "node_modules", ".venv", "site-packages", ".ipynb_checkpoints"]);
/** A folder that holds one of these is a virtual environment of Python or conda, whatever its name. */
const MARKS_OF_AN_ENVIRONMENT = new Set(["pyvenv.cfg", "conda-meta"]);

export interface WalkOptions {
  /** Asked for each folder below the first. */
  readonly enters: (folder: string) => boolean;
  readonly onUnreadable?: (folder: string, cause: string) => void;
  /** A file of git's rules cannot be read, so the walk may yield what it should not. */
  readonly onUnreadableRules?: (path: string, cause: string) => void;
  /** A repository inside another is not entered: to git, its files are someone else's. */
  readonly onNestedRepository?: (folder: string) => void;
  readonly signal?: AbortSignal;
}

/** What decides about the files of a folder. */
interface FolderRules {
  readonly rules: GitIgnore;
  readonly isInRepository: boolean;
  /** Git's own answer, which wins over `rules`. */
  readonly isListed?: (path: string) => boolean;
}

/**
 * The files below a folder that git does not ignore, in order of name. Links are listed and never followed, so there
 * are no loops.
 */
export async function* walk(start: string, options: WalkOptions): AsyncGenerator<{ path: string; isLink: boolean }> {
  const { signal, onUnreadableRules } = options;
  const slice = new TimeSlice(signal);
  async function* visit(folder: string, around: FolderRules): ReturnType<typeof walk> {
    const entries = entriesOf(folder, options);
    if (folder !== start && entries.some(({ name }) => MARKS_OF_AN_ENVIRONMENT.has(name))) return;
    let here = around;
    if (folder !== start && entries.some(({ name }) => name === ".git")) {
      if (around.isInRepository) return options.onNestedRepository?.(folder);
      here = { rules: new GitIgnore(), isInRepository: true, isListed: await filesOfGit(folder, signal) };
    }
    const { isListed } = here;
    const rules = here.rules.inside(folder, onUnreadableRules);
    for (const entry of entries) {
      if (slice.isOver) await slice.next();
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        // Git lists no folder that is empty or unreadable, and those are to be watched and told of.
        if (NEVER_ENTERED.has(entry.name.toLowerCase()) || (!isListed?.(path) && rules.ignores(path, true))) continue;
        if (options.enters(path)) yield* visit(path, { ...here, rules });
      } else if ((entry.isFile() || entry.isSymbolicLink()) && (isListed?.(path) ?? !rules.ignores(path, false))) {
        yield { path, isLink: entry.isSymbolicLink() };
      }
    }
  }
  yield* visit(start, await rulesAround(start, options));
}

function entriesOf(folder: string, { onUnreadable }: WalkOptions): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    onUnreadable?.(folder, causeOf(error));
    return [];
  }
}

/** Outside a repository, the folders above have no say. */
async function rulesAround(start: string, { signal, onUnreadableRules }: WalkOptions): Promise<FolderRules> {
  let rules = new GitIgnore();
  const root = repositoryOf(start);
  if (root === undefined) return { rules, isInRepository: false };
  let isIgnored = false;
  for (const folder of foldersUpFrom(start).reverse()) {
    if (!isWithin(root, folder)) continue;
    isIgnored ||= rules.ignores(folder, true);
    if (folder !== start) rules = rules.inside(folder, onUnreadableRules);
  }
  const isListed = await filesOfGit(start, signal);
  // Whoever names an ignored folder wants it checked.
  return isIgnored && !isListed
    ? { rules: new GitIgnore(), isInRepository: false }
    : { rules, isInRepository: true, isListed };
}
