import { basename, posix } from "node:path";
import picomatch from "picomatch";
import { formatOfName, isCheckedByDefault } from "../prose/choose-format";
import { FORMATS, type Format } from "../prose/formats";
import type { Imported } from "./import/imported";
import type { Settings } from "./schema";

/** No path is longer. */
const LONGEST_GLOB = 4_096;

type Matcher = (path: string) => boolean;
/** Undefined where no glob matches, and false where the last that does starts with "!". */
type GlobList = (path: string) => boolean | undefined;

/** What `include` and `ignorePaths` say of a file. Paths start at the project's folder and have forward slashes. */
export class Scope {
  /** Whether nothing in the folder is checked. */
  readonly prunes: Matcher;
  private readonly ownRules: GlobList;
  private readonly importedRules: readonly { readonly path: string; readonly rules: GlobList }[];
  private readonly comments: boolean;
  private readonly adds: Matcher;
  private readonly narrows?: Matcher;

  constructor(
    { include, ignorePaths, comments }: Pick<Settings, "include" | "ignorePaths" | "comments">,
    imports: readonly Imported[],
  ) {
    this.comments = comments;
    this.ownRules = globList(ignorePaths, true);
    this.importedRules = imports.map(({ path, ignorePaths: globs = [] }) => ({ path, rules: globList(globs, true) }));
    const all = [...ignorePaths, ...imports.flatMap((file) => file.ignorePaths ?? [])];
    this.prunes = all.some((glob) => glob.startsWith("!")) ? () => false : (path) => this.ignores(path);
    const narrowing = include.filter((glob) => !this.isForOtherFiles(glob));
    // A glob such as docs/** is about documents, not about the images beside them.
    const adding = include.filter((glob) => glob.startsWith("!") || !/\*$|\/$/.test(glob));
    this.adds = matcher(adding, false);
    if (narrowing.length === 0) return;
    this.narrows = matcher(narrowing.every((glob) => glob.startsWith("!")) ? ["**", ...narrowing] : narrowing, true);
  }

  /** Whether the file is never checked. */
  ignores(path: string): boolean {
    return this.ignoredBy(path) !== undefined;
  }

  /** What says so, for a message. Our own setting has the last word, also to take a file back. */
  ignoredBy(path: string): string | undefined {
    const verdict = this.ownRules(path);
    if (verdict !== undefined) return verdict ? '"ignorePaths"' : undefined;
    const file = this.importedRules.find(({ rules }) => rules(path));
    return file && `the ignored paths of ${basename(file.path)}`;
  }

  /** Whether a file of this format is checked without being named or matching `include`. */
  isDocument(format: Format | undefined, path = ""): boolean {
    if (format === undefined) return false;
    return FORMATS[format].use === "comments" ? this.comments : isCheckedByDefault(format, path);
  }

  includes(path: string, isDocument: boolean): boolean {
    return (isDocument && (this.narrows?.(path) ?? true)) || this.adds(path);
  }

  private isForOtherFiles(glob: string): boolean {
    const name = posix.basename(glob);
    const extensions = /.\.(?:(\w+)|\{([\w,]+)\})$/.exec(name);
    const listed = (extensions?.[1] ?? extensions?.[2])?.split(",");
    return (
      !glob.startsWith("!") &&
      listed !== undefined &&
      !listed.some((extension) => this.isDocument(formatOfName(`.${extension}`)))
    );
  }
}

function matcher(globs: readonly string[], withContents: boolean): Matcher {
  const list = globList(globs, withContents);
  return (path) => list(path) === true;
}

/** As in .gitignore: a glob without a slash matches at any depth, and a later one with "!" takes matches back. */
function globList(globs: readonly string[], withContents: boolean): GlobList {
  const rules = globs.flatMap((written) => {
    const glob = written
      .trim()
      .replace(/^!/, "")
      .replace(/\\(?=[\w*.])/g, "/")
      .replace(/\/+$/, "");
    const rooted = glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`;
    if (!glob || !rooted || glob.length > LONGEST_GLOB) return [];
    const patterns = withContents ? [rooted, `${rooted}/**`] : [rooted];
    return [{ negated: written.trim().startsWith("!"), matches: picomatch(patterns, { dot: true, noextglob: true }) }];
  });
  return (path) => {
    // A file outside the project is known by what follows the way out.
    const inside = path.replace(/^(?:\.\.\/)+/, "");
    const last = rules.findLast(({ matches }) => matches(inside));
    return last && !last.negated;
  };
}
