import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { ModelError } from "../spelling/model-error";
import type { Detection } from "../spelling/speller";
import { reasonOf } from "./failures";
import type { Answer } from "./messages";
import { ModelProcess, type ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";

/** What onnxruntime-node is built with, likeliest to be fastest first. */
const GPU_PROVIDERS: Readonly<Record<string, readonly Provider[]>> = {
  "linux-x64": ["cuda", "webgpu"],
  "darwin-arm64": ["webgpu", "coreml"],
  "win32-x64": ["dml", "webgpu"],
  "win32-arm64": ["dml", "webgpu"],
};
const candidates = GPU_PROVIDERS[`${process.platform}-${process.arch}`] ?? [];

/** A GPU costs memory, power and start-up time, so it has to win by this factor. */
const REQUIRED_GAIN = 1.25;
const MEMORY_MS = 30 * 24 * 60 * 60 * 1000;
const SURE = 0.95;

/** Makes the detector load all that it has. */
export const WARM_UP = "We did not recieve the letter.";

/** They differ in length, as a writer's paragraphs do, so a provider that compiles for each shape pays for it. */
const SAMPLES = [
  "The commitee met twice in March and agreed on a plan for the harbour.",
  "Each chapter opens with a short summary, and the exercises are listed seperately at the end of the book.",
  "When the tide goes out, the path to the island is dry for about three hours, which is definately long enough to " +
    "walk there and back, although visitors who stay to watch the seals often have to wait for the evening boat.",
];

interface Trial {
  readonly milliseconds: number;
  readonly detections: readonly Detection[][];
}

/** The first GPU provider that runs the detector at all. */
export async function workingGpu(options: ProcessOptions, signal: AbortSignal): Promise<Provider> {
  let reason = `ONNX Runtime supports none on ${process.platform}-${process.arch}`;
  for (const provider of candidates) {
    try {
      await tryOut(options, provider, [], signal);
      return provider;
    } catch (error) {
      reason = `${provider}: ${reasonOf(error)}`;
    }
  }
  // A damaged model is not the GPU's fault.
  await tryOut(options, "cpu", [], signal);
  throw new ModelError(`No usable GPU was found; set the device to "auto" or "cpu" (${reason})`);
}

/** The CPU, unless a GPU finds the same errors clearly faster. A software adapter works, but slowly. */
export async function fastestProvider(options: ProcessOptions, signal: AbortSignal): Promise<Provider> {
  let cpu: Trial | undefined;
  let best = { provider: "cpu" as Provider, milliseconds: Number.POSITIVE_INFINITY };
  for (const provider of candidates) {
    const gpu = await tryOut(options, provider, SAMPLES, signal).catch(() => signal.throwIfAborted());
    if (!gpu) continue;
    cpu ??= await tryOut(options, "cpu", SAMPLES, signal);
    const faster = gpu.milliseconds < Math.min(best.milliseconds, cpu.milliseconds / REQUIRED_GAIN);
    if (faster && confirms(gpu, cpu) && confirms(cpu, gpu)) best = { provider, milliseconds: gpu.milliseconds };
  }
  return best.provider;
}

function confirms(witness: Trial, claimant: Trial): boolean {
  return claimant.detections.every((detections, sample) =>
    detections.every(
      (detection) =>
        detection.confidence < SURE || witness.detections[sample].some(({ start }) => start === detection.start),
    ),
  );
}

/** Runs the detector in a throwaway process, since a bad driver can take its process down. */
function tryOut(options: ProcessOptions, provider: Provider, samples: readonly string[], signal: AbortSignal) {
  signal.throwIfAborted();
  return new Promise<Trial>((resolve, reject) => {
    const answers: Answer[] = [];
    const end = (error?: unknown) => {
      trial.kill();
      signal.removeEventListener("abort", abort);
      const timed = answers.slice(1);
      if (error) return reject(error);
      resolve({
        milliseconds: timed.reduce((sum, answer) => sum + answer.milliseconds, 0),
        detections: timed.map((answer) => answer.value as Detection[]),
      });
    };
    const abort = () => end(signal.reason);
    const trial = new ModelProcess(options, provider, {
      died: (reason) => end(new ModelError(`The model process ${reason}`)),
      replied(reply) {
        if (reply.type === "error") return end(new ModelError(reply.message));
        if (provider !== "cpu" && !reply.gpuCapable) return end(new ModelError("the detector has no graph for GPUs"));
        if (answers.push(reply) > samples.length) end();
      },
    });
    signal.addEventListener("abort", abort);
    for (const [id, paragraph] of [WARM_UP, ...samples].entries()) {
      trial.request({ type: "request", id, rank: 0, call: { method: "detect", paragraph } });
    }
  });
}

/** The outcome of the last trial of these models on this computer. Losing it costs only another trial. */
export class DeviceMemory {
  private readonly file: string;

  constructor(
    private readonly folder: string,
    fingerprint: string,
  ) {
    // Home folders are shared between computers.
    this.file = join(folder, `device-${encodeURIComponent(hostname())}-${fingerprint.slice(0, 16)}.json`);
  }

  recall(): Provider | undefined {
    try {
      const { provider, time } = JSON.parse(readFileSync(this.file, "utf8"));
      const known = provider === "cpu" || candidates.includes(provider);
      return known && Math.abs(Date.now() - time) < MEMORY_MS ? provider : undefined;
    } catch {
      return undefined;
    }
  }

  /** Without a provider, the next start compares the devices again. */
  remember(provider: Provider | undefined): void {
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(this.file, JSON.stringify({ provider, time: Date.now() }));
    } catch {
      // A read-only home folder must not stop checking.
    }
  }
}
