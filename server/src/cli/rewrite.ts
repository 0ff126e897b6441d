import { accessSync, appendFileSync, constants, statSync, truncateSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { type FileText, readText } from "../project/files";

/** The text as the file holds it, byte order mark included. */
export function stored({ text, bom }: FileText): string {
  return bom ? `\uFEFF${text}` : text;
}

/**
 * Replaces a file's text if it still is `before`. Its mode, its owner and the links to it stay, and a reader sees all
 * of the old text or all of the new.
 */
export function rewrite(path: string, before: string, after: string): void {
  const { mode, nlink } = statSync(path);
  // Renaming asks only for the folder's permission, so the file's own has to be tested here.
  if ((mode & 0o222) === 0) throw new Error("the file is read-only");
  accessSync(path, constants.W_OK);
  const now = stored(readText(path));
  // It was fixed a moment ago under the name of another hard link.
  if (now === after) return;
  if (now !== before) throw new Error("the file changed while it was being checked");
  if (nlink > 1) overwrite(path, Buffer.byteLength(before), Buffer.from(after));
  else writeFileAtomic.sync(path, after);
}

/** A rename would part a file from its other hard links, so such a file is written in place. */
function overwrite(path: string, size: number, bytes: Buffer): void {
  try {
    // Growing comes first: on a full disk it fails before any of the old text is touched.
    appendFileSync(path, bytes.subarray(size));
  } catch (error) {
    truncateSync(path, size);
    throw error;
  }
  writeFileSync(path, bytes, { flag: "r+" });
  truncateSync(path, bytes.length);
}
