import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { plain } from "../../text/words";
import { causeOf, type FileText, isWithin, readBytes, readText } from "../disk/files";
import { appendToFile, refuseReadOnly, replaceFile } from "../disk/replace-file";
import { wordListEntries } from "../settings/configuration-reader";
import { type Ignored, withIgnored, withoutIgnored } from "./ignore-file";

/** A lock older than `stale` milliseconds was left by a process that died. The retries outlast it. */
const LOCKING = { realpath: false, stale: 5_000, retries: { retries: 400, factor: 1, minTimeout: 20 } };

/** The names that lead to ".git": any case on Windows and macOS, and on Windows also "git~1" and trailing dots or spaces. */
const GIT_FOLDER = /^(?:\.git[. ]*|git~\d)$/i;

/** Adds an entry to a word list. A project's list, which has a `root`, must not lead out of it. */
export function appendWord(path: string, word: string, root?: string): void {
  try {
    const entry = plain(word).replace(/\s+/g, " ").trim();
    if (wordListEntries(entry)[0] !== entry) throw new Error(`${JSON.stringify(word)} cannot be an entry`);
    if (!root) mkdirSync(dirname(path), { recursive: true });
    const { target, text } = openForWriting(path, root);
    if (wordListEntries(plain(text)).includes(entry)) return;
    const newline = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
    appendToFile(target, (/[^\r\n]$/.test(text) ? newline : "") + entry + newline);
  } catch (error) {
    throw new Error(`Cannot add to ${path}: ${causeOf(error)}`);
  }
}

export async function addIgnored(path: string, additions: readonly Ignored[], root: string): Promise<void> {
  try {
    await rewriteLocked(path, root, (text) => withIgnored(text, additions));
  } catch (error) {
    throw new Error(`Cannot add to ${path}: ${causeOf(error)}`);
  }
}

export function removeIgnored(path: string, removals: readonly Ignored[], root: string): Promise<void> {
  return rewriteLocked(path, root, (text) => withoutIgnored(text, removals));
}

/** The ignore file is kept in order and so cannot be appended to. The lock keeps two programs from losing a change. */
async function rewriteLocked(path: string, root: string, change: (text: string) => string): Promise<void> {
  // Loaded only here, since it patches the file system's functions and the process's signals.
  const { lock, unlockSync } = await import("proper-lockfile");
  // With no other listener, the library's would end the process where a write past `ulimit -f` should only fail.
  if (!process.listeners("SIGXFSZ").includes(carryOn)) process.on("SIGXFSZ", carryOn);
  await lock(path, LOCKING);
  try {
    const { target, text, bom } = openForWriting(path, root);
    const changed = change(text);
    if (changed !== text) replaceFile(target, Buffer.from((bom ? "\uFEFF" : "") + changed));
  } finally {
    // At once, since a signal that waited for the write ends the process at the next turn of the event loop.
    unlockSync(path, { realpath: false });
  }
}

/** Makes a change to some lists, and gives the way to take it back. That throws if a list has changed again since. */
export async function undoably(paths: readonly string[], change: () => unknown): Promise<() => void> {
  const contents = () => paths.map((path) => (existsSync(path) ? readBytes(path) : undefined));
  const before = contents();
  await change();
  const after = contents();
  return () => {
    if (!isDeepStrictEqual(contents(), after))
      throw new Error(`Cannot undo that: ${paths.join(", ")} has changed since`);
    for (const [at, bytes] of before.entries()) {
      if (bytes) replaceFile(realpathSync(paths[at]), bytes);
      else rmSync(paths[at], { force: true });
    }
  };
}

function carryOn(): void {}

function openForWriting(path: string, root?: string): FileText & { target: string } {
  if (!lstatSync(path, { throwIfNoEntry: false })) return { target: path, text: "", bom: false };
  if (!statSync(path, { throwIfNoEntry: false }))
    throw new Error("it is a symbolic link to a file that does not exist");
  const target = realpathSync(path);
  if (root && !isOwnFile(realpathSync(root), target))
    throw new Error("it is a symbolic link that leads out of the project");
  refuseReadOnly(target);
  return { target, ...readText(target) };
}

/** Git's own folder holds programs that it runs, so it counts as outside. */
export function isOwnFile(root: string, path: string): boolean {
  return (
    isWithin(root, path) &&
    !relative(root, path)
      .split(sep)
      .some((name) => GIT_FOLDER.test(name))
  );
}
