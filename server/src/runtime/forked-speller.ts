import { join } from "node:path";
import type { ModelSet } from "../spelling/loading/model-set";
import type { Detection, DetectionJob, Job, ReviewJob, Speller, Suggestion, SuggestionJob } from "../spelling/speller";
import type { Span } from "../text/span";
import type { DeviceComparison } from "./comparison";
import { DeviceChoice } from "./device-choice";
import { DeviceMemory } from "./device-memory";
import { WARM_UP } from "./messages";
import type { Provider } from "./onnx";
import { Supervisor } from "./supervisor";
import { TIMING, type Timing } from "./timing";

export interface SpellerOptions {
  readonly models: ModelSet;
  readonly device: "auto" | "gpu" | "cpu";
  /** Where "auto" remembers its choice; without it, the choice lasts for this speller. */
  readonly cacheFolder?: string;
  /** Hears of restarts and changes of device, in one line each. */
  readonly onNotice?: (message: string) => void;
  /** The bundle of `child.ts`; by default `child.js` beside this bundle. */
  readonly entry?: string;
  readonly timing?: Partial<Timing>;
}

/**
 * A speller whose models run in a child process, which starts on first use. Calls reject with a `ModelError`, or with
 * their signal's reason.
 */
export class ForkedSpeller implements Speller {
  private readonly device: DeviceChoice;
  private readonly supervisor: Supervisor;

  constructor(options: SpellerOptions) {
    const { models, device, cacheFolder, onNotice, entry = join(__dirname, "child.js") } = options;
    const timing = { ...TIMING, ...options.timing };
    const process = { entry, models, hangMs: timing.hang };
    this.device = new DeviceChoice({
      device,
      process,
      timing,
      memory: device === "auto" && cacheFolder ? new DeviceMemory(cacheFolder, models.fingerprint) : undefined,
      onMove: (notice, isGain) => {
        onNotice?.(notice);
        this.supervisor.restart();
        if (isGain) void this.start();
      },
      onNone: (error) => this.supervisor.refuse(error),
    });
    this.supervisor = new Supervisor(process, timing, this.device, onNotice);
  }

  /** Where the detector runs now; undefined until device "gpu" has found one. */
  get provider(): Provider | undefined {
    return this.device.provider;
  }

  /** The model process, while there is one. */
  get pid(): number | undefined {
    return this.supervisor.pid;
  }

  /** Loads the detector ahead of need. A caller that does not care about the outcome may drop the promise. */
  start(): Promise<unknown> {
    const loaded = this.detect(WARM_UP);
    loaded.catch(() => {});
    return loaded;
  }

  detect(paragraph: string, job?: DetectionJob): Promise<Detection[]> {
    return this.supervisor.call({ method: "detect", paragraph, sensitivity: job?.sensitivity }, job);
  }

  review(paragraph: string, detections: readonly Detection[], job?: ReviewJob): Promise<Detection[]> {
    const { sensitivity, spellingOnly } = job ?? {};
    return this.supervisor.call({ method: "review", paragraph, detections, sensitivity, spellingOnly }, job);
  }

  suggest(paragraph: string, spans: readonly Span[], job?: SuggestionJob): Promise<Suggestion[][]> {
    const bare = spans.map(({ start, end }) => ({ start, end }));
    return this.supervisor.call(
      { method: "suggest", paragraph, spans: bare, beam: job?.beam, withoutJudge: job?.withoutJudge },
      job,
    );
  }

  repair(paragraph: string, job?: Job): Promise<string> {
    return this.supervisor.call({ method: "repair", paragraph }, job);
  }

  /** Times every device afresh. Under "auto", the next start goes by the outcome. */
  compareDevices(): Promise<DeviceComparison> {
    return this.device.compare({ alwaysTimeCpu: true });
  }

  /** Ends every process at once. Calls that are under way reject with an AbortError. */
  close(): void {
    this.device.close();
    this.supervisor.refuse(AbortSignal.abort().reason);
  }
}
