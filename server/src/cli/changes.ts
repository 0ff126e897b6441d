import { realpathSync } from "node:fs";
import { diffArrays } from "diff";
import { decode } from "../project/disk/encodings";
import { isWithin, portablePath } from "../project/disk/files";
import { git } from "../project/disk/git";
import type { Span } from "../text/span";
import { realPath } from "./repository-names";

/** Beyond this many changed lines, a diff is slow and the file counts as new. */
const MAX_CHANGED_LINES = 2000;

/** What differs in one repository between a commit and the working tree. */
export class Changes {
  private constructor(
    private readonly root: string,
    private readonly base: string,
    private readonly tracked: ReadonlySet<string>,
    /** For each file that differs, its name at the base; null if it was not there. */
    private readonly formerNames: ReadonlyMap<string, string | null>,
  ) {}

  /** Compares with the point where HEAD left `ref`, so that what others have since added to `ref` does not count. */
  static async since(ref: string, folder: string): Promise<Changes> {
    const root = realpathSync((await ask(folder, ["rev-parse", "--show-toplevel"])).replace(/\n$/, ""));
    const commit = await ask(root, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]).catch(() => {
      throw new Error(`--changed: git knows no commit "${ref}" (a shallow clone may have to fetch it)`);
    });
    // A shallow clone may hold both commits and not the history that joins them.
    const base = (await ask(root, ["merge-base", commit.trim(), "HEAD"]).catch(() => commit)).trim();
    const [tracked, statuses] = await Promise.all([
      ask(root, ["ls-files", "-z", "--recurse-submodules"]),
      ask(root, ["diff", "--name-status", "-z", "--find-renames", "--ignore-submodules", base, "--"]),
    ]);
    const formerNames = new Map<string, string | null>();
    const fields = statuses.split("\0");
    for (let i = 0; i + 1 < fields.length; ) {
      const status = fields[i++];
      const former = fields[i++];
      formerNames.set(status.startsWith("R") ? fields[i++] : former, status === "A" ? null : former);
    }
    return new Changes(root, base, new Set(tracked.split("\0")), formerNames);
  }

  holds(path: string): boolean {
    return isWithin(this.root, realPath(path));
  }

  /** Whether the file may differ from the base. */
  touches(path: string): boolean {
    const name = portablePath(this.root, realPath(path));
    return this.formerNames.has(name) || !this.tracked.has(name);
  }

  /** Whether the base has no file under this name. */
  hasNewName(path: string): boolean {
    const name = portablePath(this.root, realPath(path));
    return this.formerNames.has(name) ? this.formerNames.get(name) !== name : !this.tracked.has(name);
  }

  /** The spans of `text` that differ from the file at the base. */
  async spans(path: string, text: string, encoding: string): Promise<Span[]> {
    const name = portablePath(this.root, realPath(path));
    const former = this.formerNames.has(name) ? this.formerNames.get(name) : this.tracked.has(name) && name;
    // Latin-1 gives each byte a character of its own, so the bytes come through as they are.
    const blob = former ? await ask(this.root, ["cat-file", "blob", `${this.base}:${former}`], "latin1") : "";
    return changedSpans(decode(Buffer.from(blob, "latin1"), encoding, false), text);
  }
}

/** The lines that were added or changed, and an empty span wherever lines were removed. Line endings do not count. */
export function changedSpans(former: string, text: string): Span[] {
  const lines = splitLines(text);
  const bare = (line: string) => line.trim();
  const parts = diffArrays(splitLines(former).map(bare), lines.map(bare), { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: text.length }];
  const spans: Span[] = [];
  let line = 0;
  let end = 0;
  for (const { added, removed, count } of parts) {
    const start = end;
    if (!removed) for (const last = line + count; line < last; line++) end += lines[line].length;
    if (added || removed) spans.push({ start, end });
  }
  return spans;
}

function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function ask(folder: string, args: string[], encoding: BufferEncoding = "utf8"): Promise<string> {
  return git(folder, args, { encoding }).catch((error: Error) => {
    throw new Error(`--changed: ${error.message}`);
  });
}
