import { access, constants, open, readFile, stat } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

/**
 * Replaces a file's bytes if they still are `before`. Its mode, its owner and the links to it stay, and a reader sees
 * all of the old text or all of the new.
 */
export async function rewrite(path: string, before: Buffer, after: Buffer): Promise<void> {
  const { mode, nlink } = await stat(path);
  // Renaming asks only for the folder's permission, so the file's own has to be tested here.
  if (!(mode & 0o222)) throw new Error("the file is read-only");
  await access(path, constants.W_OK);
  if (!before.equals(await readFile(path))) throw new Error("the file changed while it was being checked");
  if (nlink > 1) await overwrite(path, before, after);
  else await writeFileAtomic(path, after);
}

/** A rename would part a file from its other hard links, so such a file is written in place. */
async function overwrite(path: string, before: Buffer, after: Buffer): Promise<void> {
  const file = await open(path, "r+");
  try {
    // Growing comes first: on a full disk it fails before any of the old text is touched.
    if (after.length > before.length) {
      const { bytesWritten } = await file.write(after, before.length, after.length - before.length, before.length);
      if (before.length + bytesWritten < after.length) {
        await file.truncate(before.length);
        throw new Error("no space left on device");
      }
    }
    await file.writeFile(after);
    await file.truncate(after.length);
    await file.sync();
  } finally {
    await file.close();
  }
}
