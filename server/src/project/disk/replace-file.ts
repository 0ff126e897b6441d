// Every write of a user's file. Each ends whole, or throws and leaves the file as it was.

import { randomBytes } from "node:crypto";
import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { causeOf } from "./files";
import { holdSignals } from "./hold-signals";

/** Nothing else would stop the write: a rename needs only the folder's permission, and root may write any file. */
export function refuseReadOnly(path: string): void {
  if ((statSync(path).mode & 0o222) === 0) throw new Error("the file is read-only");
  accessSync(path, constants.W_OK);
}

/** Makes or replaces the file at a path that is no symbolic link. Its mode, its owner and its hard links stay. */
export function replaceFile(path: string, bytes: Buffer): void {
  holdSignals();
  const stats = statSync(path, { throwIfNoEntry: false });
  const draft = join(dirname(path), `.misprint-${randomBytes(6).toString("hex")}.tmp`);
  let keepsDraft = false;
  try {
    writeDraft(draft, bytes, stats);
    if (stats && stats.nlink > 1) {
      // A rename would part the file from its other hard links. The draft has shown that there is room.
      const old = readFileSync(path);
      try {
        overwrite(path, bytes);
      } catch (error) {
        keepsDraft = !restore(path, old);
        throw keepsDraft ? new Error(`${causeOf(error)}; its whole new text is in ${draft}`) : error;
      }
    } else {
      renameSync(draft, path);
    }
  } finally {
    if (!keepsDraft) rmSync(draft, { force: true });
  }
}

/** Adds to the end in one write, so that programs that add at once lose nothing. */
export function appendToFile(path: string, text: string): void {
  const before = statSync(path, { throwIfNoEntry: false });
  try {
    appendFileSync(path, Buffer.from(text));
  } catch (error) {
    if (!before) rmSync(path, { force: true });
    else if (statSync(path).size > before.size) truncateSync(path, before.size);
    throw error;
  }
}

function writeDraft(draft: string, bytes: Buffer, like?: Stats): void {
  const file = openSync(draft, "wx", like ? 0o600 : 0o666);
  try {
    // Unlike a single write, this goes on after a short one, and so meets the error behind it.
    writeFileSync(file, bytes);
    if (like) {
      ifPermitted(() => fchownSync(file, -1, like.gid));
      ifPermitted(() => fchownSync(file, like.uid, -1));
      ifPermitted(() => fchmodSync(file, like.mode));
    }
    // Some file systems tell of a full disk only now.
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Only an administrator may give a file away, and some file systems know neither owners nor modes. */
function ifPermitted(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!["EPERM", "EINVAL", "ENOSYS", "ENOTSUP"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

function overwrite(path: string, bytes: Buffer): void {
  writeFileSync(path, bytes, { flag: "r+", flush: true });
  truncateSync(path, bytes.length);
}

/** Whether the file holds the old bytes again. */
function restore(path: string, old: Buffer): boolean {
  try {
    truncateSync(path, old.length);
    overwrite(path, old);
  } catch {
    // If this write failed at the same byte as the first one, it has still put back all that the first had changed.
  }
  try {
    return readFileSync(path).equals(old);
  } catch {
    return false;
  }
}
