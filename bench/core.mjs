// The parts of the server that the benchmark calls in its own process.
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { BENCH } from "./programs.mjs";

const modules = [
  "prose/formats",
  "prose/choose-format",
  "runtime/onnx",
  "spelling/loading/model-set",
  "spelling/create-speller",
];
const outfile = join(BENCH, "../node_modules/.cache/misprint-bench.cjs");
await build({
  stdin: {
    contents: modules.map((name) => `export * from "./${name}";`).join("\n"),
    resolveDir: join(BENCH, "../server/src"),
  },
  outfile,
  bundle: true,
  platform: "node",
  packages: "external",
});
const core = createRequire(import.meta.url)(outfile);
export const { extract, formatOfPath } = core;

const runtime = core.createRuntime();
let calls = [];
const models = core.resolveModels([join(BENCH, "../models")]);
export const { hasJudge } = models;
const speller = core.createSpeller(models, {
  async open(graph) {
    const session = await runtime.open(graph);
    return {
      async run(inputs, outputs) {
        const began = performance.now();
        const results = await session.run(inputs, outputs);
        calls.push(performance.now() - began);
        return results;
      },
    };
  },
});

/** The milliseconds of each call to ONNX Runtime that detection takes, without loading and all work around them. */
export async function bareCalls(paragraph) {
  calls = [];
  await speller.detect(paragraph);
  return calls;
}

export async function bareDetection(paragraph) {
  return (await bareCalls(paragraph)).reduce((sum, call) => sum + call, 0);
}
