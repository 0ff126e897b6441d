// Measures Misprint beside its peers and prints the table of docs/performance.md.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { hasJudge } from "./core.mjs";
import { BENCH } from "./programs.mjs";
import { code } from "./rows/code.mjs";
import * as commandLine from "./rows/command-line.mjs";
import * as editor from "./rows/editor.mjs";
import * as memory from "./rows/memory.mjs";
import { Texts } from "./texts.mjs";

/** What a user would ask about. These run by default, and docs/performance.md shows them. */
const MAIN_ROWS = {
  check: commandLine.check,
  harper: commandLine.besideHarper,
  hook: commandLine.hook,
  high: commandLine.high,
  start: editor.start,
  typing: editor.typing,
  memory: memory.memory,
};

const ROWS = {
  ...MAIN_ROWS,
  detect: commandLine.detect,
  cache: commandLine.cache,
  edit: editor.edit,
  busy: editor.busy,
  project: editor.project,
  suggest: editor.suggest,
  growth: commandLine.growth,
  code,
  idle: memory.idle,
};

const program = new Command("npm run bench --")
  .argument("<documents>", "a folder of real Markdown and LaTeX documents")
  .argument("<text>", "a plain text file that is dense with errors, a paragraph on each line")
  .addOption(
    new Option("--rows <names...>", "what to measure").choices(Object.keys(ROWS)).default(Object.keys(MAIN_ROWS)),
  )
  .option("--tree <folder>", "the source files for the row `code`, which needs codespell", join(BENCH, "../server"))
  .option("--scale <factor>", "shrinks sizes and repeats, to try the benchmark out", Number, 1)
  .parse();

const { rows, scale } = program.opts();
// npm runs scripts in the package's folder.
const [documents, text] = program.args.map((path) => resolve(process.env.INIT_CWD ?? "", path));
for (const path of [documents, text]) if (!existsSync(path)) program.error(`error: there is no ${path}`);
if (!hasJudge) program.error('error: the judge is missing; run "npx misprint get-judge"');
if (!(scale > 0)) program.error("error: --scale must be a positive number");

if (!existsSync(join(BENCH, "node_modules/cspell"))) {
  execSync("npm ci --ignore-scripts", { cwd: BENCH, stdio: ["ignore", "ignore", "inherit"] });
}

const tree = resolve(process.env.INIT_CWD ?? "", program.opts().tree);
const bench = { tree, texts: new Texts(documents, text), scaled: (size) => Math.ceil(size * scale) };
const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${process.platform}-${process.arch}`;
console.log(`${machine}, Node ${process.versions.node}${scale === 1 ? "" : `, at scale ${scale}`}.\n`);
console.log("| Work | Measured | Beside | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|");
const began = performance.now();
for (const name of rows) {
  for await (const { work, value, beside, base, limit, unit = "ms" } of ROWS[name](bench)) {
    const ratio = value / base;
    const verdict = limit === undefined ? ["", ""] : [`≤ ${limit}`, ratio <= limit ? "yes" : "**no**"];
    const cells = [
      work,
      amount(value, unit),
      `${beside}: ${amount(base, unit)}`,
      ratio.toFixed(ratio < 0.1 ? 3 : 2),
      ...verdict,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
console.error(`\nThe benchmark took ${amount(performance.now() - began, "ms")}.`);

function amount(value, unit) {
  return unit === "ms" && value >= 1000 ? amount(value / 1000, "s") : `${Number(value.toPrecision(3))} ${unit}`;
}
