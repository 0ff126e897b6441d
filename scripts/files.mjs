import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");

// A running server or a test may be reading the old file, so the new one takes its place in one step.
function replace(path, write) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  write(draft);
  renameSync(draft, path);
}

function holds(path, bytes) {
  return statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes);
}

export function writeIfChanged(path, contents, mode = 0o644) {
  const bytes = Buffer.from(contents);
  if (!holds(path, bytes)) replace(path, (draft) => writeFileSync(draft, bytes, { mode }));
}

export function copyIfChanged(from, to) {
  if (!holds(to, readFileSync(from))) replace(to, (draft) => copyFileSync(from, draft));
}

const scratchFolders = [];
process.on("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true });
});

/** A new folder, which lasts until this process ends. */
export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), "misprint-")));
  return scratchFolders.at(-1);
}
