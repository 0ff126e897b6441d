import { compareDevices, type DeviceComparison } from "./comparison";
import type { DeviceMemory } from "./device-memory";
import { workingGpu } from "./devices";
import type { ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import type { DeviceChooser } from "./supervisor";
import type { Timing } from "./timing";

export interface DeviceChoiceOptions {
  readonly device: "auto" | "gpu" | "cpu";
  readonly process: ProcessOptions;
  readonly timing: Timing;
  /** Where "auto" keeps its choice. */
  readonly memory?: DeviceMemory;
  /** The provider has changed. `isGain` says that a faster one was found, which can happen while no call is waiting. */
  onMove(notice: string, isGain: boolean): void;
  /** Device "gpu" has found none. */
  onNone(error: unknown): void;
}

/** Decides where the models run: by the user's setting, by a trial of the devices, and after a GPU's failure. */
export class DeviceChoice implements DeviceChooser {
  provider?: Provider;
  private readonly closing = new AbortController();
  private isTrialDue: boolean;
  private isFinding = false;
  private readonly timers: Partial<Record<"quiet" | "latest", NodeJS.Timeout>> = {};

  constructor(private readonly options: DeviceChoiceOptions) {
    const remembered = options.memory?.recall();
    this.isTrialDue = options.device === "auto" && !remembered;
    if (options.device !== "gpu") this.provider = remembered ?? "cpu";
  }

  find(): void {
    if (this.isFinding) return;
    this.isFinding = true;
    workingGpu(this.options.process, this.closing.signal).then(
      (provider) => this.moveTo(provider, `The detector runs on ${provider}`),
      (error) => this.options.onNone(error),
    );
  }

  gpuFailed(reason: string): void {
    this.options.memory?.remember(undefined);
    this.moveTo("cpu", `Checking goes on with the CPU, since ${this.provider} failed: ${reason}`);
  }

  answered(): void {
    if (this.isTrialDue) this.timers.latest ??= this.trialAfter(this.options.timing.trialAtLatest);
  }

  setIdle(isIdle: boolean): void {
    clearTimeout(this.timers.quiet);
    if (isIdle && this.isTrialDue) this.timers.quiet = this.trialAfter(this.options.timing.trialWhenQuiet);
  }

  /** Times the devices. Under "auto", the next start goes by the outcome. */
  async compare(options?: { readonly alwaysTimeCpu: boolean }): Promise<DeviceComparison> {
    const comparison = await compareDevices(this.options.process, this.closing.signal, options);
    this.options.memory?.remember(comparison.best);
    return comparison;
  }

  /** Ends any trial. */
  close(): void {
    this.closing.abort();
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
  }

  private trialAfter(delay: number): NodeJS.Timeout {
    return setTimeout(async () => {
      if (!this.isTrialDue) return;
      this.isTrialDue = false;
      const { best } = await this.compare().catch(() => ({ best: "cpu" as const }));
      if (best !== "cpu") this.moveTo(best, `The detector moves to ${best}, which is faster than the CPU`, true);
    }, delay).unref();
  }

  private moveTo(provider: Provider, notice: string, isGain = false): void {
    this.provider = provider;
    this.options.onMove(notice, isGain);
  }
}
