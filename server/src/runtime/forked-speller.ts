import { join } from "node:path";
import type { ModelSet } from "../spelling/loading/model-set";
import { ModelError } from "../spelling/model-error";
import type { Detection, DetectionJob, Job, Speller, Suggestion, WrongSpan } from "../spelling/speller";
import { compareDevices, type DeviceComparison } from "./comparison";
import { DeviceMemory } from "./device-memory";
import { workingGpu } from "./devices";
import { crashHint } from "./failures";
import type { Call, Reply } from "./messages";
import { ModelProcess, type ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import { PendingCalls } from "./pending";
import { WARM_UP } from "./trial";

/** In milliseconds. */
const TIMING = {
  hang: 30_000,
  idle: 10 * 60_000,
  firstRestart: 100,
  longestRestart: 30_000,
  /** GPUs are timed after this long without work, so that the CPU is timed fairly… */
  trialWhenQuiet: 2_000,
  /** …or after this long with it, so that a large check gains from them too. */
  trialAtLatest: 20_000,
};

/** After this many deaths in a row the next job is taken for the cause, and after twice as many no job is. */
const DEATHS_TO_GIVE_UP = 3;

export interface SpellerOptions {
  readonly models: ModelSet;
  readonly device: "auto" | "gpu" | "cpu";
  /** Where "auto" remembers its choice; without it, the choice lasts for this speller. */
  readonly cacheFolder?: string;
  /** Hears of restarts and changes of device, in one line each. */
  readonly onNotice?: (message: string) => void;
  /** The bundle of `child.ts`; by default `child.js` beside this bundle. */
  readonly entry?: string;
  readonly timing?: Partial<typeof TIMING>;
}

/**
 * A speller whose models run in a child process, which starts on first use. Calls reject with a `ModelError`, or with
 * their signal's reason.
 */
export class ForkedSpeller implements Speller {
  private readonly timing: typeof TIMING;
  private readonly processOptions: ProcessOptions;
  private readonly memory?: DeviceMemory;
  private readonly closing = new AbortController();
  private readonly pending = new PendingCalls((ids) => {
    this.process?.cancel(ids);
    this.rest();
  });
  private process?: ModelProcess;
  private current?: Provider;
  /** Whether a back-off or the search for a GPU holds up the next process. */
  private held = false;
  /** Why no call can ever succeed. */
  private refusal?: unknown;
  private deaths = 0;
  private trialDue: boolean;
  private readonly timers: Partial<Record<"idle" | "restart" | "quiet" | "latest", NodeJS.Timeout>> = {};

  constructor(private readonly options: SpellerOptions) {
    const { models, device, cacheFolder, entry = join(__dirname, "child.js") } = options;
    this.timing = { ...TIMING, ...options.timing };
    this.processOptions = { entry, models, hangMs: this.timing.hang };
    if (device === "auto" && cacheFolder) this.memory = new DeviceMemory(cacheFolder, models.fingerprint);
    const remembered = this.memory?.recall();
    this.trialDue = device === "auto" && !remembered;
    if (device !== "gpu") this.current = remembered ?? "cpu";
  }

  /** Where the detector runs now; undefined until device "gpu" has found one. */
  get provider(): Provider | undefined {
    return this.current;
  }

  /** The model process, while there is one. */
  get pid(): number | undefined {
    return this.process?.pid;
  }

  /** Loads the detector ahead of need. A caller that does not care about the outcome may drop the promise. */
  start(): Promise<unknown> {
    const loaded = this.detect(WARM_UP);
    loaded.catch(() => {});
    return loaded;
  }

  detect(paragraph: string, job?: DetectionJob): Promise<Detection[]> {
    return this.call({ method: "detect", paragraph, unscreened: job?.unscreened }, job);
  }

  suggest(
    paragraph: string,
    spans: readonly WrongSpan[],
    job?: Job & { readonly beam?: number },
  ): Promise<Suggestion[][]> {
    const bare = spans.map(({ start, end, isForm }) => ({ start, end, isForm }));
    return this.call({ method: "suggest", paragraph, spans: bare, beam: job?.beam }, job);
  }

  repair(paragraph: string, job?: Job): Promise<string> {
    return this.call({ method: "repair", paragraph }, job);
  }

  /** Times every device afresh. Under "auto", the next start goes by the outcome. */
  async compareDevices(): Promise<DeviceComparison> {
    const comparison = await compareDevices(this.processOptions, this.closing.signal, { alwaysTimeCpu: true });
    this.memory?.remember(comparison.best);
    return comparison;
  }

  /** Ends every process at once. Calls that are under way reject with an AbortError. */
  close(): void {
    this.closing.abort();
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
    this.stopProcess();
    this.refuse(this.closing.signal.reason);
  }

  private call<T>(call: Call, job: Job = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      job.signal?.throwIfAborted();
      if (this.refusal) throw this.refusal;
      clearTimeout(this.timers.idle);
      clearTimeout(this.timers.quiet);
      const request = this.pending.add(call, job, { resolve, reject });
      if (this.process) this.process.request(request);
      else this.launch();
    });
  }

  private launch(): void {
    if (this.held || this.pending.size === 0) return;
    if (!this.current) {
      void this.findGpu();
      return;
    }
    const onGpu = this.current !== "cpu";
    this.process = new ModelProcess(this.processOptions, this.current, {
      replied: (reply) => (onGpu && reply.type === "error" ? this.fallBack(reply.message) : this.replied(reply)),
      died: (reason) => (onGpu ? this.fallBack(`its process ${reason}`) : this.died(`The model process ${reason}`)),
    });
    for (const request of this.pending.requests()) this.process.request({ ...request, alone: this.deaths > 0 });
  }

  private stopProcess(): void {
    this.process?.kill();
    this.process = undefined;
  }

  private refuse(error: unknown): void {
    this.refusal ??= error;
    this.pending.rejectAll(this.refusal);
  }

  private replied(reply: Reply): void {
    this.deaths = 0;
    const call = this.pending.take(reply.id);
    if (reply.type === "error") call?.reject(new ModelError(reply.message));
    else call?.resolve(reply.value);
    if (this.trialDue) this.timers.latest ??= setTimeout(() => this.chooseDevice(), this.timing.trialAtLatest).unref();
    this.rest();
  }

  private rest(): void {
    if (this.pending.size > 0) return;
    clearTimeout(this.timers.idle);
    clearTimeout(this.timers.quiet);
    this.timers.idle = setTimeout(() => this.stopProcess(), this.timing.idle).unref();
    if (this.trialDue) this.timers.quiet = setTimeout(() => this.chooseDevice(), this.timing.trialWhenQuiet).unref();
  }

  private died(message: string): void {
    this.process = undefined;
    this.options.onNotice?.(message);
    const [suspect] = this.pending.requests();
    if (!suspect) return;
    this.deaths++;
    const error = new ModelError(`${message}, time after time${crashHint()}`);
    if (this.deaths === DEATHS_TO_GIVE_UP) this.pending.take(suspect.id)?.reject(error);
    if (this.deaths >= 2 * DEATHS_TO_GIVE_UP) this.pending.rejectAll(error);
    this.held = true;
    const delay = Math.min(this.timing.firstRestart * 2 ** (this.deaths - 1), this.timing.longestRestart);
    this.timers.restart = setTimeout(() => {
      this.held = false;
      this.launch();
    }, delay);
  }

  private fallBack(reason: string): void {
    this.memory?.remember(undefined);
    this.moveTo("cpu", `Checking goes on with the CPU, since ${this.current} failed: ${reason}`);
  }

  private moveTo(provider: Provider, notice: string): void {
    this.stopProcess();
    this.current = provider;
    this.options.onNotice?.(notice);
    this.launch();
  }

  private async findGpu(): Promise<void> {
    this.held = true;
    try {
      const provider = await workingGpu(this.processOptions, this.closing.signal);
      this.held = false;
      this.moveTo(provider, `The detector runs on ${provider}`);
    } catch (error) {
      this.refuse(error);
    }
  }

  private async chooseDevice(): Promise<void> {
    if (!this.trialDue) return;
    this.trialDue = false;
    const provider = (await compareDevices(this.processOptions, this.closing.signal).catch(() => undefined))?.best;
    if (!provider) return;
    this.memory?.remember(provider);
    if (provider === "cpu") return;
    this.moveTo(provider, `The detector moves to ${provider}, which is faster than the CPU`);
    void this.start();
  }
}
