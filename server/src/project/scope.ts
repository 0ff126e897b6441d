import { posix } from "node:path";
import picomatch from "picomatch";
import { formatOfName, isCheckedByDefault } from "../prose/choose-format";
import { FORMATS, type Format } from "../prose/formats";
import type { Settings } from "./schema";

/** No path is longer. */
const LONGEST_GLOB = 4_096;

type Matcher = (path: string) => boolean;

/** What `include` and `ignorePaths` say of a file. Paths start at the project's folder and have forward slashes. */
export class Scope {
  /** Whether the file is never checked. */
  readonly ignores: Matcher;
  /** Whether nothing in the folder is. */
  readonly prunes: Matcher;
  private readonly comments: boolean;
  private readonly adds: Matcher;
  private readonly narrows?: Matcher;

  constructor({ include, ignorePaths, comments }: Pick<Settings, "include" | "ignorePaths" | "comments">) {
    this.comments = comments;
    this.ignores = matcher(ignorePaths, true);
    this.prunes = ignorePaths.some((glob) => glob.startsWith("!")) ? () => false : this.ignores;
    const narrowing = include.filter((glob) => !this.isForOtherFiles(glob));
    // A glob such as docs/** is about documents, not about the images beside them.
    const adding = include.filter((glob) => glob.startsWith("!") || !/\*$|\/$/.test(glob));
    this.adds = matcher(adding, false);
    if (narrowing.length === 0) return;
    this.narrows = matcher(narrowing.every((glob) => glob.startsWith("!")) ? ["**", ...narrowing] : narrowing, true);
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

/** As in .gitignore: a glob without a slash matches at any depth, and a later one with "!" takes matches back. */
function matcher(globs: readonly string[], withContents: boolean): Matcher {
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
    return rules.findLast(({ matches }) => matches(inside))?.negated === false;
  };
}
