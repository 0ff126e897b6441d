import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../server/src/spelling/lexicon/lexicon";
import { resolveModels } from "../server/src/spelling/loading/model-set";
import { isSpelled, splitWords } from "../server/src/text/words";
import { wordsOf } from "./alignment";
import { type Line, scoreCorrection, scoreDetection } from "./metrics";
import { answers, asCompared, readSet } from "./sets";
import { percent, printRow } from "./table";

const USAGE = "usage: npm run compare -- SPELLING-SET SPACING-SET MODELS... [--lines N]";
const COLUMNS = [
  "Model",
  "Detection F1",
  "Correction F1",
  "MNED",
  "Spaces F1",
  "Detection kB/s",
  "Correction kB/s",
  "MB",
];

/** Scores each model folder in the roles that it holds; the shipped models play the others. */
export function main(root: string, args: string[]): void {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { lines: { type: "string" } } });
  const [spellingSet, spacingSet, ...folders] = positionals;
  const limit = Number(values.lines ?? Infinity);
  if (folders.length === 0 || !(limit >= 1)) throw new Error(USAGE);
  const [spelling, spacing] = [spellingSet, spacingSet].map((set) => readSet(set).slice(0, limit));
  const shipped = join(root, "models");
  const resolved = folders.map((folder) => ({ folder: resolve(folder), ...resolveModels([shipped, folder]) }));
  const lexicon = Lexicon.open(resolveModels([shipped]).lexicon);
  const isWord = (word: string) => splitWords(word).every(({ text }) => !isSpelled(text) || lexicon.knows(text));
  const detection = (labels: string[]) => percent(scoreDetection(spelling, labels, isWord).word.f1);
  const unchanged = scoreCorrection(
    spelling,
    spelling.map(({ typed }) => typed),
  );

  printRow(COLUMNS);
  printRow(COLUMNS.map((_, column) => (column === 0 ? "---" : "--:")));
  const lookedUp = spelling.map(({ typed }) =>
    wordsOf(typed)
      .map((word) => Number(!isWord(word)))
      .join(" "),
  );
  printRow(["look-up, no fixes", detection(lookedUp), "", unchanged.mned.toFixed(4), "", "", "", ""]);
  for (const { folder, roles } of resolved) {
    const run = (role: "detector" | "corrector" | "whitespace", command: string, lines: readonly Line[]) => {
      if (roles[role].folder !== folder) return undefined;
      const began = performance.now();
      const output = answers(root, [command, "--sensitivity", "high", "--device", "cpu", "--models", folder], lines);
      const bytes = Buffer.byteLength(lines.map(({ typed }) => typed).join("\n"));
      return { output, speed: (bytes / (performance.now() - began)).toPrecision(2) };
    };
    const [found, fixed] = [run("detector", "detect", spelling), run("corrector", "correct", spelling)];
    const respaced = run("whitespace", "repair", spacing);
    const fixes = fixed && scoreCorrection(spelling, asCompared(spellingSet, fixed.output));
    const own = Object.values(roles).filter((role) => role.folder === folder && role !== roles.scorer);
    printRow([
      [...new Set(own.map(({ name }) => `\`${name}\``))].join(", "),
      found ? detection(found.output) : "",
      ...(fixes ? [percent(fixes.f1), fixes.mned.toFixed(4)] : ["", ""]),
      respaced ? percent(scoreCorrection(spacing, respaced.output).f1) : "",
      found?.speed ?? "",
      fixed?.speed ?? "",
      (weightBytes(folder) / 1e6).toFixed(1),
    ]);
  }
}

function weightBytes(folder: string): number {
  const { roles } = JSON.parse(new TextDecoder().decode(readFileSync(join(folder, "manifest.json"))));
  const files = new Set(Object.values<{ weights: string[] }>(roles).flatMap(({ weights }) => weights));
  return [...files].reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
