// Copies of the project that is tried: one with the planted misspellings, and one that `fix` has then run on.

import { spawnSync } from "node:child_process";
import { cpSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { isMisspelled, misspell, replaceWords, wordsIn } from "./misspellings";

/** Settings could hide files from `fix`, and a link could lead a write out of the copy. */
const LEFT_OUT =
  /^(?:\.git|\.gitignore|node_modules|\.misprint.*|\.?cspell.*|[._]?typos\.toml|\.codespellrc|\.vale\.ini)$/i;

export function copyProject(from: string, to: string): void {
  const isTaken = (path: string) => !LEFT_OUT.test(basename(path)) && !lstatSync(path).isSymbolicLink();
  cpSync(from, to, { recursive: true, filter: (path) => path === from || isTaken(path) });
  // It marks the project's root, and lets `fix` run beside another checker's settings.
  writeFileSync(join(to, ".misprint.json"), "{}\n");
}

function pathsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
}

export function filesIn(folder: string, extensions: readonly string[]): string[] {
  return pathsIn(folder)
    .filter((path) => extensions.includes(extname(path).slice(1).toLowerCase()))
    .filter((path) => lstatSync(join(folder, path)).isFile())
    .sort();
}

export function readIn(folder: string, file: string): string {
  return readFileSync(join(folder, file), "utf8");
}

/** A word is misspelled in the same way everywhere, so that references still resolve. Keywords and paths are spared. */
export function plant(folder: string, files: readonly string[], keywords: RegExp): void {
  const texts = files.map((file) => readIn(folder, file));
  const names = [...pathsIn(folder), ...texts.flatMap((text) => text.match(keywords) ?? [])];
  const spared = new Set(names.flatMap((name) => wordsIn(name.toLowerCase())));
  const planted = (word: string) => (isMisspelled(word) && !spared.has(word.toLowerCase()) ? misspell(word) : word);
  for (const [index, file] of files.entries()) writeFileSync(join(folder, file), replaceWords(texts[index], planted));
}

/** Runs the command line's `fix`, with a cache and a configuration of its own. It returns what that warned of. */
export function runFix(program: string, folder: string, files: readonly string[]): string {
  const home = dirname(program);
  const { status, stderr, error } = spawnSync(process.execPath, [program, "fix", "--device", "cpu", "--", ...files], {
    cwd: folder,
    env: { ...process.env, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home },
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (error || status === null) throw new Error(`fix did not end: ${error?.message ?? stderr}`);
  return status > 1 ? stderr : "";
}
