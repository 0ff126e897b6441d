import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Line } from "./metrics";

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

export function readLines(path: string): string[] {
  return linesOf(new TextDecoder().decode(readFileSync(path)));
}

export function isSet(folder: string): boolean {
  return ["corrupt.txt", "correct.txt"].every((name) => existsSync(join(folder, name)));
}

export function findSets(folder: string): string[] {
  const inside = () => readdirSync(folder).map((name) => join(folder, name));
  const sets = isSet(folder) ? [folder] : inside().filter(isSet).sort();
  if (sets.length === 0) throw new Error(`neither ${folder} nor a folder in it holds corrupt.txt and correct.txt`);
  return sets;
}

export function readSet(folder: string): Line[] {
  const [typed, intended] = ["corrupt.txt", "correct.txt"].map((name) => readLines(join(folder, name)));
  if (typed.length !== intended.length) throw new Error(`corrupt.txt and correct.txt in ${folder} differ in length`);
  const kinds = existsSync(join(folder, "kinds.txt")) ? readLines(join(folder, "kinds.txt")) : [];
  return typed.map((line, number) => ({ typed: line, intended: intended[number], kind: kinds[number] }));
}

/** A third of all pairs, the same in every run. The scorer is not fitted on them. */
export function isSetAside({ intended }: Line): boolean {
  return createHash("sha256").update(intended).digest().readUInt32BE() % 3 === 0;
}

/** What the command line that is built in `root` prints. */
export function output(root: string, args: readonly string[], options: { input?: string; cwd?: string }): string {
  const program = [join(root, "dist", "misprint.js"), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, program, {
    ...options,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(stderr.trim());
  return stdout;
}

/** The same for a command that answers line by line. */
export function answers(root: string, args: readonly string[], lines: readonly Line[]): string[] {
  return linesOf(output(root, args, { input: lines.map(({ typed }) => `${typed}\n`).join("") }));
}

/** A set may mark lines whose corrections are compared in lower case. */
export function asCompared(folder: string, corrected: readonly string[]): string[] {
  const marks = existsSync(join(folder, "lowercase.txt")) ? readLines(join(folder, "lowercase.txt")) : [];
  return corrected.map((line, number) => (marks[number] === "1" ? line.toLowerCase() : line));
}
