import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Line } from "./metrics";

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

function readLines(path: string): string[] {
  return linesOf(new TextDecoder().decode(readFileSync(path)));
}

function isSet(folder: string): boolean {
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
  return typed.map((line, number) => ({ typed: line, intended: intended[number] }));
}

/** What the command line that is built in `root` prints for these lines. */
export function answers(root: string, args: readonly string[], lines: readonly Line[]): string[] {
  const program = [join(root, "dist", "misprint.js"), ...args];
  const input = lines.map(({ typed }) => `${typed}\n`).join("");
  const { status, stdout, stderr } = spawnSync(process.execPath, program, {
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(stderr.trim());
  return linesOf(stdout);
}

/** A set may mark lines whose corrections are compared in lower case. */
export function asCompared(folder: string, corrected: readonly string[]): string[] {
  const marks = existsSync(join(folder, "lowercase.txt")) ? readLines(join(folder, "lowercase.txt")) : [];
  return corrected.map((line, number) => (marks[number] === "1" ? line.toLowerCase() : line));
}
