// Times the CPU and each GPU provider on the same text, and sees whether they find the same errors.

import { processCount } from "./cores";
import { GPU_PROVIDERS } from "./devices";
import { reasonOf } from "./failures";
import type { Call } from "./messages";
import type { ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import { detectCall, inTrial, type Timed, type TimedCalls } from "./trial";

/** A GPU costs memory, power and start-up time, so it has to win a large check by this factor… */
const REQUIRED_GAIN = 1.25;
/** …and may take at most this many times as long for an edit. */
const SLOWEST_EDIT = 2;
/** What one device finds with this confidence, the other has to find too. */
const SURE = 0.95;

/** They differ in length, as a writer's paragraphs do, so a provider that compiles for each shape pays for it. */
const EDITS = [
  "The commitee met twice in March and agreed on a plan for the harbour.",
  "Each chapter opens with a short summary, and the exercises are listed seperately at the end of the book.",
  "When the tide goes out, the path to the island is dry for about three hours, which is definately long enough to " +
    "walk there and back, although visitors who stay to watch the seals often have to wait for the evening boat.",
].map(detectCall);

/** At "high" the judge reads a sentence whatever the detector thinks of it. */
const REVIEW: Call = {
  method: "review",
  paragraph: "Whether the ferry sails depends of the weather, and the captain is not interested on excuses.",
  detections: [],
  sensitivity: "high",
};

/** Enough to fill the largest batch. */
const BULK = Array.from({ length: 20 }, () => EDITS).flat();

/** How one provider did. Times are in milliseconds. */
export interface DeviceResult {
  readonly provider: Provider;
  /** For an edit, on average. */
  readonly edit: number;
  /** For the large check, which the CPU shares among its cores. Absent where edits were too slow to go on. */
  readonly bulk?: number;
  /** Whether it finds the sure errors that the CPU finds, and no others. */
  readonly agrees: boolean;
  /** The largest difference between a confidence of its own and the CPU's. */
  readonly difference: number;
}

export interface DeviceComparison {
  /** The CPU comes first. It is timed only if some GPU works, or if that is asked for. */
  readonly results: readonly DeviceResult[];
  readonly failures: readonly { readonly provider: Provider; readonly reason: string }[];
  /** The CPU, unless a GPU finds the same errors clearly faster than all cores do. */
  readonly best: Provider;
}

interface DeviceTimes {
  readonly edits: Timed;
  readonly bulk?: Timed;
}

export async function compareDevices(
  options: ProcessOptions,
  signal: AbortSignal,
  { alwaysTimeCpu = false } = {},
): Promise<DeviceComparison> {
  const timeCpu = () =>
    inTrial(options, "cpu", signal, async (time) => ({
      edits: await timeEdits(time, options),
      bulk: await timeBulk(time),
    }));
  let cpu = alwaysTimeCpu ? await timeCpu() : undefined;
  const gpus: DeviceResult[] = [];
  const failures: { provider: Provider; reason: string }[] = [];
  for (const provider of GPU_PROVIDERS) {
    try {
      await inTrial(options, provider, signal, async (time) => {
        const edits = await timeEdits(time, options);
        cpu ??= await timeCpu();
        // A software adapter drops out here, before it has to spend minutes on the large check.
        const isQuick = edits.milliseconds <= SLOWEST_EDIT * cpu.edits.milliseconds;
        gpus.push(resultOf(provider, { edits, bulk: isQuick ? await timeBulk(time) : undefined }, cpu));
      });
    } catch (error) {
      signal.throwIfAborted();
      failures.push({ provider, reason: reasonOf(error) });
    }
  }
  const results = cpu ? [resultOf("cpu", cpu, cpu), ...gpus] : [];
  return { results, failures, best: bestOf(results) };
}

/** The judge takes part, since it will run on the same device. Its first call only loads it. */
async function timeEdits(time: TimedCalls, { models }: ProcessOptions): Promise<Timed> {
  const reviews = models.hasJudge ? [REVIEW] : [];
  await time(reviews, "edit");
  return time([...EDITS, ...reviews], "edit");
}

/** In the first round the batches grow to their full size, and a GPU prepares itself for their shapes. */
async function timeBulk(time: TimedCalls): Promise<Timed> {
  await time(BULK, "background");
  return time(BULK, "background");
}

function resultOf(provider: Provider, own: DeviceTimes, cpu: DeviceTimes): DeviceResult {
  const bothWays = (ours?: Timed, theirs?: Timed) =>
    ours && theirs ? [...confidencePairs(ours, theirs), ...confidencePairs(theirs, ours)] : [];
  const pairs = [...bothWays(own.edits, cpu.edits), ...bothWays(own.bulk, cpu.bulk)];
  return {
    provider,
    edit: own.edits.milliseconds / own.edits.detections.length,
    bulk: own.bulk && own.bulk.milliseconds / (provider === "cpu" ? processCount() : 1),
    agrees: pairs.every(([confidence, other]) => confidence < SURE || other > 0),
    difference: Math.max(0, ...pairs.map(([confidence, other]) => Math.abs(confidence - other))),
  };
}

/** The confidence of each detection of `one`, with that of `other` at the same place, or 0 where it found nothing. */
function confidencePairs(one: Timed, other: Timed): [number, number][] {
  return one.detections.flatMap((detections, paragraph) =>
    detections.map(({ start, kind, confidence }): [number, number] => {
      const twin = other.detections[paragraph].find((found) => found.start === start && found.kind === kind);
      return [confidence, twin?.confidence ?? 0];
    }),
  );
}

function bestOf([cpu, ...gpus]: readonly DeviceResult[]): Provider {
  let best = { provider: "cpu" as Provider, bulk: (cpu?.bulk ?? 0) / REQUIRED_GAIN };
  for (const { provider, bulk, agrees } of gpus)
    if (agrees && bulk !== undefined && bulk < best.bulk) best = { provider, bulk };
  return best.provider;
}
