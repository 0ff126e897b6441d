import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, onTestFinished } from "vitest";
import { ForkedSpeller, type SpellerOptions } from "../../server/src/runtime/forked-speller";
import { SpellerPool } from "../../server/src/runtime/speller-pool";
import type { ModelSet } from "../../server/src/spelling/loading/model-set";
import type { Gpu } from "./scripted-child";

const root = mkdtempSync(join(tmpdir(), "misprint-runtime-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export function bundle(source: string): string {
  const outfile = join(root, `${source}.js`);
  const entryPoints = [join(__dirname, `${source}.ts`)];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: "node",
    external: ["onnxruntime-node"],
    supported: { "dynamic-import": false },
  });
  return outfile;
}

const entry = bundle("scripted-child");

/** A computer with the given GPU, or none, on which spellers run `scripted-child.ts`. */
export function computer(gpu?: Gpu) {
  const folder = mkdtempSync(join(root, "computer-"));
  if (gpu) writeFileSync(join(folder, "gpu.json"), JSON.stringify(gpu));
  const lines = (name: string) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").trim().split("\n") : [];
  const notices: string[] = [];
  const defaults: SpellerOptions = {
    models: {
      fingerprint: "scripted",
      lexicon: folder,
      roles: { detector: { graph: { cpu: "cpu.onnx" } } },
    } as ModelSet,
    device: "cpu",
    cacheFolder: join(folder, "cache"),
    entry,
    onNotice: (notice) => notices.push(notice),
  };
  return {
    defaults,
    notices,
    calls: () => lines("calls"),
    batches: () => lines("batches"),
    opened: () => lines("opened"),
    openGate: () => writeFileSync(join(folder, "open"), ""),
    pool(size: number, options: Partial<SpellerOptions> = {}) {
      const pool = new SpellerPool({ ...defaults, ...options }, size);
      onTestFinished(() => pool.close());
      return pool;
    },
    speller(options: Partial<SpellerOptions> = {}) {
      const speller = new ForkedSpeller({ ...defaults, ...options, timing: { firstRestart: 1, ...options.timing } });
      onTestFinished(() => speller.close());
      return speller;
    },
  };
}
