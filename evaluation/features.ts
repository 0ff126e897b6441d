// Writes what the scorer goes by, on text whose errors are known, for `misprint-train scorer` to fit it on.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createRuntime } from "../server/src/runtime/onnx";
import { Loader } from "../server/src/spelling/loading/loader";
import { resolveModels } from "../server/src/spelling/loading/model-set";
import { doubtRecords, suggestionRecords } from "./records";
import { isSetAside, readLines, readSet } from "./sets";

const USAGE =
  "usage: node scripts/evaluate.mjs features OUT --clean FILE --pairs DIR... [--more DIR...] [--dense DIR...] [--models DIR]";
/** Proofreading takes many times as long, so it reads only every so-manieth clean line. */
const PROOFREAD_EVERY = 8;

export async function main(root: string, args: string[]): Promise<void> {
  const folders = { type: "string", multiple: true, default: [] as string[] } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { clean: { type: "string" }, pairs: folders, more: folders, dense: folders, models: folders },
  });
  if (positionals.length !== 1 || !values.clean) throw new Error(USAGE);
  const models = resolveModels([join(root, "models"), ...values.models]);
  if (!models.hasJudge) throw new Error("the judge is missing; `misprint info` says how to get it");
  const load = new Loader(models.roles, createRuntime());
  const clean = readLines(values.clean).map((text) => ({ typed: text, intended: text }));
  const real = values.pairs.flatMap(readSet).filter((line) => !isSetAside(line));
  const pairs = [...real, ...values.more.flatMap(readSet)];
  const proofread = [...clean.filter((_, number) => number % PROOFREAD_EVERY === 0), ...pairs];
  const records = [
    ...(await doubtRecords(load, [...clean, ...pairs], "normal")),
    ...(await doubtRecords(load, proofread, "high")),
    ...(await suggestionRecords(load, [...pairs, ...values.dense.flatMap(readSet)], models.thresholds.normal)),
  ];
  writeFileSync(positionals[0], records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}
