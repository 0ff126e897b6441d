import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../server/src/spelling/lexicon/lexicon";
import { resolveModels } from "../server/src/spelling/loading/model-set";
import { splitWords } from "../server/src/text/words";
import { scoreCorrection, scoreDetection, shareOf, wrongWords } from "./metrics";
import { answers, asCompared, findSets, readSet } from "./sets";
import { percent, printRow } from "./table";

const USAGE = "usage: npm run evaluate -- DIR... [--lines N] [--sensitivity low|normal|high] [--models DIR]";
/** A set with more than this share of wrong words is checked as its user would: at high sensitivity. */
const DENSE = 0.13;
const COLUMNS = [
  ...["Set", "Lines", "Sensitivity", "Word F1", "Word accuracy", "Line F1", "Line accuracy"],
  ...["Non-words found", "Real words found", "False alarms per 1,000", "Correction F1", "MNED"],
];

/** Scores the product that is built in `root`, through its command line. */
export function main(root: string, args: string[]): void {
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
    const flags = ["--sensitivity", sensitivity, ...models.flatMap((model) => ["--models", model])];
    const found = scoreDetection(lines, answers(root, ["detect", ...flags], lines), isWord);
    const fixed = scoreCorrection(lines, asCompared(folder, answers(root, ["correct", ...flags], lines)));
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
