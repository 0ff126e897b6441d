// Scores what `misprint check` reports, with all its rules and exemptions.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { append } from "../server/src/text/group";
import { wordsOf } from "./alignment";
import { errorsIn, marks, mends } from "./errors";
import { type Line, shareOf } from "./metrics";
import { output, readLines } from "./sets";
import { percent, printRow } from "./table";

/** An entry of `check --format json`. */
interface Printed {
  readonly file: string;
  readonly range: Record<"start" | "end", { readonly line: number; readonly character: number }>;
  readonly text: string;
  readonly kind: string;
  readonly suggestions: readonly string[];
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

function check(root: string, folder: string, flags: readonly string[]): Printed[] {
  return JSON.parse(output(root, ["check", "--format", "json", "--fail-on", "never", ...flags, "."], { cwd: folder }));
}

/** Each line is a file of its own, and all of them are one project. */
function checkLines(root: string, lines: readonly Line[], flags: readonly string[]): Printed[][] {
  const folder = mkdtempSync(join(tmpdir(), "misprint-pairs-"));
  try {
    writeFileSync(join(folder, ".misprint.json"), JSON.stringify({ include: ["*.txt"] }));
    for (const [number, { typed }] of lines.entries()) writeFileSync(join(folder, `${number}.txt`), `${typed}\n`);
    const byFile = groupBy(check(root, folder, flags), ({ file }) => file);
    return lines.map((_, number) => byFile.get(`${number}.txt`) ?? []);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** For each error of a line, whether it was found and rightly mended, and how many findings mark no error. */
export function scoreFindings(line: Line, findings: readonly Pick<Printed, "range" | "suggestions">[]) {
  const errors = errorsIn(line);
  const fixes = findings.map(({ range, suggestions }) => ({
    start: range.start.character,
    end: range.end.character,
    text: suggestions.at(0),
  }));
  const outcomes = errors.map((error) => {
    const own = fixes.filter((fix) => marks(line.typed, fix, error));
    const isMended = own.some(({ text, ...span }) => text !== undefined && mends(line.typed, { ...span, text }, error));
    return { isFound: own.length > 0, isMended };
  });
  return { outcomes, others: fixes.filter((fix) => !errors.some((error) => marks(line.typed, fix, error))).length };
}

/** Prints a row for each kind of pair. */
export function printPairs(root: string, folder: string, lines: readonly Line[], flags: readonly string[]): void {
  printRow([basename(folder), "Errors", "Found", "Right first fix", "Other findings per 1,000 words"]);
  printRow(["---", "--:", "--:", "--:", "--:"]);
  const findings = checkLines(root, lines, flags);
  const scored = lines.map((line, number) => ({ line, ...scoreFindings(line, findings[number]) }));
  for (const [kind, own] of [...groupBy(scored, ({ line }) => line.kind ?? "all")].sort()) {
    const outcomes = own.flatMap((one) => one.outcomes);
    const found = outcomes.filter(({ isFound }) => isFound);
    const others =
      own.reduce((sum, one) => sum + one.others, 0) / own.flatMap(({ line }) => wordsOf(line.typed)).length;
    const rates = [found.length / outcomes.length, shareOf(found, ({ isMended }) => isMended), 10 * others];
    printRow([kind, outcomes.length, ...rates.map(percent)]);
  }
}

/** Prints a row for each kind of finding. `realFile` names the real errors, each on a line as `FILE:LINE: TEXT`. */
export function printDocuments(root: string, folder: string, flags: readonly string[], realFile?: string): void {
  printRow([basename(folder), "Findings", "Real", "Share"]);
  printRow(["---", "--:", "--:", "--:"]);
  const real = realFile === undefined ? undefined : new Set(readLines(realFile));
  const isReal = ({ file, range, text }: Printed) => real?.has(`${file}:${range.start.line + 1}: ${text}`) ?? false;
  const findings = check(root, folder, ["--no-suggestions", ...flags]);
  for (const [kind, own] of [...[...groupBy(findings, ({ kind }) => kind)].sort(), ["all", findings] as const]) {
    printRow([kind, own.length, ...(real ? [own.filter(isReal).length, percent(shareOf(own, isReal))] : ["", ""])]);
  }
}
