import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Lexicon } from "../server/src/spelling/lexicon/lexicon";
import { resolveModels } from "../server/src/spelling/loading/model-set";
import { splitWords } from "../server/src/text/words";
import { printDocuments, printPairs } from "./check";
import { scoreCorrection, scoreDetection, shareOf, wrongWords } from "./metrics";
import { answers, asCompared, findSets, isSet, isSetAside, readSet } from "./sets";
import { percent, printRow } from "./table";

const USAGE =
  "usage: npm run evaluate -- DIR... [--check [--real FILE]] [--set-aside] [--lines N] [--sensitivity LEVEL] [--models DIR]";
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
    options: {
      check: { type: "boolean" },
      real: { type: "string" },
      "set-aside": { type: "boolean" },
      lines: { type: "string" },
      sensitivity: { type: "string" },
      models: { type: "string", multiple: true },
    },
  });
  const [limit, models] = [Number(values.lines ?? Infinity), (values.models ?? []).map((folder) => resolve(folder))];
  if (positionals.length === 0 || !(limit >= 1)) throw new Error(USAGE);
  const linesIn = (folder: string) =>
    readSet(folder)
      .filter((line) => !values["set-aside"] || isSetAside(line))
      .slice(0, limit);
  const modelFlags = models.flatMap((model) => ["--models", model]);
  if (values.check) {
    const flags = [...(values.sensitivity ? ["--sensitivity", values.sensitivity] : []), ...modelFlags];
    for (const folder of positionals) {
      if (isSet(folder)) printPairs(root, folder, linesIn(folder), flags);
      else printDocuments(root, folder, flags, values.real);
      console.log();
    }
    return;
  }
  const sets = positionals.flatMap(findSets);
  const lexicon = Lexicon.open(resolveModels([join(root, "models"), ...models]).lexicon);
  const isWord = (word: string) => splitWords(word).every(({ text }) => !/\p{L}/u.test(text) || lexicon.knows(text));
  printRow(COLUMNS);
  printRow(COLUMNS.map((_, column) => (column === 0 || column === 2 ? "---" : "--:")));
  for (const folder of sets) {
    const lines = linesIn(folder);
    const sensitivity = values.sensitivity ?? (shareOf(lines.flatMap(wrongWords), Boolean) > DENSE ? "high" : "normal");
    const flags = ["--sensitivity", sensitivity, ...modelFlags];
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
