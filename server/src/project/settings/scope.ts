import { basename, posix } from "node:path";
import picomatch from "picomatch";
import { formatOfName, isCheckedByDefault } from "../../prose/choose-format";
import { FORMATS, type Format } from "../../prose/formats";
import type { Settings } from "./schema";

/** In UTF-16 units. No path is longer, and the libraries for globs throw on very long ones. */
export const LONGEST_GLOB = 4_096;

type Matcher = (path: string) => boolean;
/** Undefined where no glob matches, and false where the last that does starts with "!". */
type GlobList = (path: string) => boolean | undefined;

/** What `include` and `ignorePaths` say of a file. Paths start at the project's folder and have forward slashes. */
export class Scope {
  private readonly ownRules: GlobList;
  private readonly takesBack: boolean;
  private readonly comments: boolean;
  private readonly adds: Matcher;
  private readonly narrows?: Matcher;

  constructor(
    { include, ignorePaths, comments }: Pick<Settings, "include" | "ignorePaths" | "comments">,
    /** Gives the file of another checker's settings that hides a file or a whole folder. */
    private readonly hiddenByOthers: (path: string, isFolder: boolean) => string | undefined,
  ) {
    this.comments = comments;
    this.ownRules = globList(ignorePaths, true);
    this.takesBack = ignorePaths.some((glob) => glob.startsWith("!"));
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

  /** Whether nothing in the folder is checked. */
  prunes(path: string): boolean {
    return !this.takesBack && (this.ownRules(path) ?? this.hiddenByOthers(path, true) !== undefined);
  }

  /** What says that the file is never checked, for a message. */
  ignoredBy(path: string): string | undefined {
    if (this.ownRules(path)) return '"ignorePaths"';
    const file = this.hiddenBy(path);
    return file && `the ignored paths of ${basename(file)}`;
  }

  /** The file of another checker that hides it. Our own setting has the last word, also to take a file back. */
  hiddenBy(path: string, isFolder = false): string | undefined {
    return this.ownRules(path) === undefined ? this.hiddenByOthers(path, isFolder) : undefined;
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
    // For a file outside the project, globs see its path without the leading "../".
    const inside = path.replace(/^(?:\.\.\/)+/, "");
    const last = rules.findLast(({ matches }) => matches(inside));
    return last && !last.negated;
  };
}
