import { ModelError } from "../spelling/model-error";
import { processCount } from "./cores";
import { reasonOf } from "./failures";
import type { ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import { inTrial, type Timed, type TimedDetection } from "./trial";

/** What onnxruntime-node is built with, likeliest to be fastest first. */
const BY_PLATFORM: Readonly<Record<string, readonly Provider[]>> = {
  "linux-x64": ["cuda", "webgpu"],
  "darwin-arm64": ["webgpu", "coreml"],
  "win32-x64": ["dml", "webgpu"],
  "win32-arm64": ["dml", "webgpu"],
};
export const GPU_PROVIDERS = BY_PLATFORM[`${process.platform}-${process.arch}`] ?? [];

/** A GPU costs memory, power and start-up time, so it has to win a large check by this factor… */
const REQUIRED_GAIN = 1.25;
/** …and may take at most this many times as long for an edit. */
const SLOWEST_EDIT = 2;
const SURE = 0.95;

/** They differ in length, as a writer's paragraphs do, so a provider that compiles for each shape pays for it. */
const EDITS = [
  "The commitee met twice in March and agreed on a plan for the harbour.",
  "Each chapter opens with a short summary, and the exercises are listed seperately at the end of the book.",
  "When the tide goes out, the path to the island is dry for about three hours, which is definately long enough to " +
    "walk there and back, although visitors who stay to watch the seals often have to wait for the evening boat.",
];

/** Enough to fill the largest batch. */
const BULK = Array.from({ length: 20 }, () => EDITS).flat();

/** The first GPU provider that runs the detector at all. */
export async function workingGpu(options: ProcessOptions, signal: AbortSignal): Promise<Provider> {
  let reason = `ONNX Runtime supports none on ${process.platform}-${process.arch}`;
  for (const provider of GPU_PROVIDERS) {
    try {
      return await inTrial(options, provider, signal, async () => provider);
    } catch (error) {
      reason = `${provider}: ${reasonOf(error)}`;
    }
  }
  // A damaged model is not the GPU's fault.
  await inTrial(options, "cpu", signal, async () => {});
  throw new ModelError(`No usable GPU was found; set the device to "auto" or "cpu" (${reason})`);
}

/** The CPU, unless a GPU finds the same errors clearly faster than all cores do. */
export async function fastestProvider(options: ProcessOptions, signal: AbortSignal): Promise<Provider> {
  let cpu: { readonly edits: Timed; readonly bulk: Timed } | undefined;
  let best = { provider: "cpu" as Provider, milliseconds: Number.POSITIVE_INFINITY };
  for (const provider of GPU_PROVIDERS) {
    const compare = async (detect: TimedDetection) => {
      const edits = await detect(EDITS, "edit");
      cpu ??= await inTrial(options, "cpu", signal, async (own) => ({
        edits: await own(EDITS, "edit"),
        bulk: await timeBulk(own),
      }));
      // A software adapter drops out here, before it has to spend minutes on the large check.
      if (edits.milliseconds > SLOWEST_EDIT * cpu.edits.milliseconds) return;
      const bulk = await timeBulk(detect);
      const isFaster =
        bulk.milliseconds < Math.min(best.milliseconds, cpu.bulk.milliseconds / processCount() / REQUIRED_GAIN);
      if (isFaster && confirms(bulk, cpu.bulk) && confirms(cpu.bulk, bulk))
        best = { provider, milliseconds: bulk.milliseconds };
    };
    await inTrial(options, provider, signal, compare).catch(() => signal.throwIfAborted());
  }
  return best.provider;
}

/** In the first round the batches grow to their full size, and a GPU prepares itself for their shapes. */
async function timeBulk(detect: TimedDetection): Promise<Timed> {
  await detect(BULK, "background");
  return detect(BULK, "background");
}

function confirms(witness: Timed, claimant: Timed): boolean {
  return claimant.detections.every((detections, sample) =>
    detections.every(
      (detection) =>
        detection.confidence < SURE || witness.detections[sample].some(({ start }) => start === detection.start),
    ),
  );
}
