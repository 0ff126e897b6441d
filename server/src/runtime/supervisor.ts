import { ModelError } from "../spelling/model-error";
import type { Job } from "../spelling/speller";
import { crashHint } from "./failures";
import { type Call, type Reply, WARM_UP } from "./messages";
import { ModelProcess, type ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import { PendingCalls } from "./pending";
import type { Timing } from "./timing";

/** After this many deaths in a row the next job is taken for the cause, and after twice as many no job is. */
const DEATHS_TO_GIVE_UP = 3;

/** What a supervisor needs from whoever chooses the device. */
export interface DeviceChooser {
  /** Undefined while none has been found. */
  readonly provider?: Provider;
  /** Work is waiting for a provider. */
  find(): void;
  gpuFailed(reason: string): void;
  answered(): void;
  setIdle(isIdle: boolean): void;
}

/** Keeps a model process for as long as there is work, and starts another where it dies. No call is lost with it. */
export class Supervisor {
  private readonly pending = new PendingCalls((ids) => {
    this.process?.cancel(ids);
    this.rest();
  });
  private process?: ModelProcess;
  /** Why no call can ever succeed. */
  private refusal?: unknown;
  private deaths = 0;
  private backOff?: NodeJS.Timeout;
  private idleTimers: NodeJS.Timeout[] = [];

  constructor(
    private readonly options: ProcessOptions,
    private readonly timing: Timing,
    private readonly device: DeviceChooser,
    private readonly onNotice?: (message: string) => void,
  ) {}

  get pid(): number | undefined {
    return this.process?.pid;
  }

  call<T>(call: Call, job: Job = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      job.signal?.throwIfAborted();
      if (this.refusal) throw this.refusal;
      this.wake();
      const request = this.pending.add(call, job, { resolve, reject });
      if (this.process) this.process.request(request);
      else this.resume();
    });
  }

  /** Gives the unanswered calls to a new process, on the provider that is chosen now. */
  restart(): void {
    this.stop();
    this.resume();
  }

  /** Ends the process, and rejects all calls from now on. */
  refuse(error: unknown): void {
    this.wake();
    clearTimeout(this.backOff);
    this.stop();
    this.refusal ??= error;
    this.pending.rejectAll(this.refusal);
  }

  private resume(): void {
    if (this.backOff || this.pending.size === 0) return;
    const process = this.launch();
    for (const request of this.pending.requests()) process?.request({ ...request, alone: this.deaths > 0 });
  }

  private launch(): ModelProcess | undefined {
    const { device } = this;
    if (!device.provider) return void device.find();
    const onGpu = device.provider !== "cpu";
    this.process = new ModelProcess(this.options, device.provider, {
      replied: (reply) => (onGpu && reply.type === "error" ? device.gpuFailed(reply.message) : this.replied(reply)),
      died: (reason) => (onGpu ? device.gpuFailed(`its process ${reason}`) : this.died(`The model process ${reason}`)),
    });
    return this.process;
  }

  private stop(): void {
    this.process?.kill();
    this.process = undefined;
  }

  private replied(reply: Reply): void {
    this.deaths = 0;
    const call = this.pending.take(reply.id);
    if (!call) return;
    if (reply.type === "error") call.reject(new ModelError(reply.message));
    else call.resolve(reply.value);
    this.device.answered();
    this.rest();
  }

  private wake(): void {
    for (const timer of this.idleTimers.splice(0)) clearTimeout(timer);
    this.device.setIdle(false);
  }

  private rest(): void {
    if (this.pending.size > 0) return;
    this.wake();
    this.idleTimers = [
      setTimeout(() => this.slim(), this.timing.slimWhenIdle).unref(),
      setTimeout(() => this.stop(), this.timing.idle).unref(),
    ];
    this.device.setIdle(true);
  }

  /** Memory that a process frees often stays with it. So a fresh one takes its place, ready for the next edit. */
  private slim(): void {
    if (!this.process?.holdsMoreThanDetection) return;
    this.stop();
    this.launch()?.request({ type: "request", id: -1, rank: 0, call: { method: "detect", paragraph: WARM_UP } });
  }

  private died(message: string): void {
    this.process = undefined;
    this.onNotice?.(message);
    const [suspect] = this.pending.requests();
    if (!suspect) return;
    this.deaths++;
    const error = new ModelError(`${message}, time after time${crashHint()}`);
    if (this.deaths === DEATHS_TO_GIVE_UP) this.pending.take(suspect.id)?.reject(error);
    if (this.deaths >= 2 * DEATHS_TO_GIVE_UP) this.pending.rejectAll(error);
    const delay = Math.min(this.timing.firstRestart * 2 ** (this.deaths - 1), this.timing.longestRestart);
    this.backOff = setTimeout(() => {
      this.backOff = undefined;
      this.resume();
    }, delay);
  }
}
