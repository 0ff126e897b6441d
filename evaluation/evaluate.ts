import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../server/src/spelling/lexicon";
import { resolveModels } from "../server/src/spelling/manifest";
import { splitWords } from "../server/src/text/words";
import { type Line, scoreCorrection, scoreDetection, shareOf, wrongWords } from "./metrics";

const USAGE = "usage: npm run evaluate -- DIR... [--lines N] [--sensitivity low|normal|high] [--models DIR]";
/** A set with more than this share of wrong words is checked as its user would: at high sensitivity. */
const DENSE = 0.13;
const COLUMNS = [
  ...["Set", "Lines", "Sensitivity", "Word F1", "Word accuracy", "Line F1", "Line accuracy"],
  ...["Non-words found", "Real words found", "False alarms per 1,000", "Correction F1", "MNED"],
];

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}

function readLines(path: string): string[] {
  return linesOf(new TextDecoder().decode(readFileSync(path)));
}

function isSet(folder: string): boolean {
  return ["corrupt.txt", "correct.txt"].every((name) => existsSync(join(folder, name)));
}

function findSets(folder: string): string[] {
  const inside = () => readdirSync(folder).map((name) => join(folder, name));
  const sets = isSet(folder) ? [folder] : inside().filter(isSet).sort();
  if (sets.length === 0) throw new Error(`neither ${folder} nor a folder in it holds corrupt.txt and correct.txt`);
  return sets;
}

function readSet(folder: string): Line[] {
  const [typed, intended] = ["corrupt.txt", "correct.txt"].map((name) => readLines(join(folder, name)));
  if (typed.length !== intended.length) throw new Error(`corrupt.txt and correct.txt in ${folder} differ in length`);
  return typed.map((line, number) => ({ typed: line, intended: intended[number] }));
}

function percent(share: number): string {
  return Number.isNaN(share) ? "–" : (100 * share).toFixed(1);
}

function printRow(cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Scores the product that is built in `root`, through its command line. */
export function evaluate(root: string, args: string[]): void {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { lines: { type: "string" }, sensitivity: { type: "string" }, models: { type: "string", multiple: true } },
  });
  const [limit, models] = [Number(values.lines ?? Infinity), values.models ?? []];
  if (positionals.length === 0 || !(limit >= 1)) throw new Error(USAGE);
  const sets = positionals.flatMap(findSets);
  const lexicon = Lexicon.open(resolveModels([join(root, "models"), ...models]).lexicon);
  const isWord = (word: string) => splitWords(word).every(({ text }) => !/\p{L}/u.test(text) || lexicon.knows(text));
  printRow(COLUMNS);
  printRow(COLUMNS.map((_, column) => (column === 0 || column === 2 ? "---" : "--:")));
  for (const folder of sets) {
    const lines = readSet(folder).slice(0, limit);
    const sensitivity = values.sensitivity ?? (shareOf(lines.flatMap(wrongWords), Boolean) > DENSE ? "high" : "normal");
    const run = (command: string) => {
      const flags = ["--sensitivity", sensitivity, ...models.flatMap((model) => ["--models", model])];
      const input = lines.map(({ typed }) => `${typed}\n`).join("");
      const program = [join(root, "dist", "misprint.js"), command, ...flags];
      const { status, stdout, stderr } = spawnSync(process.execPath, program, {
        input,
        encoding: "utf8",
        maxBuffer: Infinity,
      });
      if (status !== 0) throw new Error(stderr.trim());
      return linesOf(stdout);
    };
    const found = scoreDetection(lines, run("detect"), isWord);
    const lowercase = existsSync(join(folder, "lowercase.txt")) ? readLines(join(folder, "lowercase.txt")) : [];
    const fixed = scoreCorrection(
      lines,
      run("correct").map((line, number) => (lowercase[number] === "1" ? line.toLowerCase() : line)),
    );
    const { word, sequence } = found;
    printRow([
      ...[basename(folder), lines.length, sensitivity],
      ...[word.f1, word.accuracy, sequence.f1, sequence.accuracy, found.nonWordRecall, found.realWordRecall].map(
        percent,
      ),
      ...[percent(10 * found.falseAlarms), percent(fixed.f1), fixed.mned.toFixed(4)],
    ]);
  }
}
