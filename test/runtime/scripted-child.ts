// A model process whose "models" do what a paragraph tells them. The lexicon's path is a folder shared with the test.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../server/src/runtime/serve";
import type { Network } from "../../server/src/spelling/runtime";
import type { Job } from "../../server/src/spelling/speller";

/** How WebGPU behaves, in `gpu.json`. Without that file, and for other providers, there is no GPU. */
export interface Gpu {
  readonly milliseconds: number;
  /** For each paragraph of a batch, where that differs. */
  readonly batchedMilliseconds?: number;
  readonly blind?: boolean;
  readonly failsToJudge?: boolean;
  readonly crashes?: boolean;
}

const CPU_MILLISECONDS = 300;
let folder = "";
let provider = "";
let gpu: Gpu | undefined;
let clock = 0;
performance.now = () => clock;

const crash = () => process.kill(process.pid, "SIGKILL");
const block = (milliseconds: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

function firstTime(name: string): boolean {
  if (existsSync(join(folder, name))) return false;
  writeFileSync(join(folder, name), "");
  return true;
}

/** One model call, which blocks the thread as a real one does. */
const session: Network = {
  async run(_inputs, [step]) {
    appendFileSync(join(folder, "calls"), `${step}\n`);
    clock += gpu?.milliseconds ?? CPU_MILLISECONDS;
    if (step === "gate") while (!existsSync(join(folder, "open"))) block(5);
    if (step === "slow") block(100);
    if (step === "crash" || (step === "crash once" && firstTime(step)) || (step === "gpu crash" && gpu)) crash();
    if ((step === "hang once" && firstTime(step)) || (step === "gpu hang" && gpu)) block(Number.POSITIVE_INFINITY);
    if (step === "damaged" || (step === "gpu error" && gpu)) throw new Error(`It is ${step}\n    at a stack`);
    return {};
  },
};

serve(
  (models, runtime) => {
    folder = models.lexicon;
    let opened: Promise<Network> | undefined;
    const run = async (paragraph: string, job?: Job) => {
      opened ??= runtime.open({ cpu: "cpu.onnx", gpu: "gpu.onnx" });
      for (const step of paragraph.split("|")) {
        job?.signal?.throwIfAborted();
        if (step === "doubt") await runtime.open({ cpu: "judge.onnx" });
        await (await opened).run({}, [step]);
      }
    };
    return {
      detect: () => Promise.reject(new Error("Detections come in batches")),
      async detectAll(paragraphs, job) {
        appendFileSync(
          join(folder, "batches"),
          `${paragraphs.length}${job?.sensitivity === "high" ? " unscreened" : ""}\n`,
        );
        for (const paragraph of paragraphs) await run(paragraph, job);
        if (paragraphs.length > 1 && gpu?.batchedMilliseconds)
          clock += paragraphs.length * (gpu.batchedMilliseconds - gpu.milliseconds);
        return paragraphs.map(({ length }) =>
          gpu?.blind ? [] : [{ start: 0, end: length, kind: "nonword", confidence: 1 }],
        );
      },
      async review() {
        if (gpu?.failsToJudge) throw new Error("The judge does not run");
        return [];
      },
      async suggest(paragraph, spans, job) {
        await run(paragraph, job);
        return spans.map(({ start, end }) => [
          { text: paragraph.slice(start, end), probability: 1 / (job?.beam ?? 1) },
        ]);
      },
      async repair(paragraph, job) {
        await run(paragraph, job);
        return `${paragraph} on ${provider}`;
      },
    };
  },
  (name) => ({
    async open() {
      provider = name;
      appendFileSync(join(folder, "opened"), `${name}\n`);
      if (name === "cpu") return session;
      if (name !== "webgpu" || !existsSync(join(folder, "gpu.json"))) throw new Error("no adapter");
      gpu = JSON.parse(readFileSync(join(folder, "gpu.json"), "utf8"));
      if (gpu?.crashes) crash();
      return session;
    },
  }),
);
