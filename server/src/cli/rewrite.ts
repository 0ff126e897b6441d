import { realpathSync } from "node:fs";
import { type FileText, readText } from "../project/files";
import { refuseReadOnly, replaceFile } from "../project/replace-file";

/** The text as the file holds it, byte order mark included. */
export function stored({ text, bom }: FileText): string {
  return bom ? `\uFEFF${text}` : text;
}

/** Replaces a file's text if it still is `before`. Links to it stay. */
export function rewrite(path: string, before: string, after: string): void {
  refuseReadOnly(path);
  const now = stored(readText(path));
  // It was fixed a moment ago under the name of another hard link.
  if (now === after) return;
  if (now !== before) throw new Error("the file changed while it was being checked");
  replaceFile(realpathSync(path), after);
}
