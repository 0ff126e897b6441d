import { type ChildProcess, type ForkOptions, fork, type SpawnOptions } from "node:child_process";
import type { ModelSet } from "../spelling/loading/model-set";
import type { FromChild, Reply, Request, ToChild } from "./messages";
import type { Provider } from "./onnx";

export interface ProcessOptions {
  /** The bundle of `child.ts`. */
  readonly entry: string;
  readonly models: ModelSet;
  /** How long the process may owe a reply without a sign of life. */
  readonly hangMs: number;
}

interface ProcessListener {
  replied(reply: Reply): void;
  /** Called at most once, and never after `kill`. `reason` completes "The model process …". */
  died(reason: string): void;
}

const FORK_OPTIONS: ForkOptions & SpawnOptions = {
  // The parent's stdout may carry the protocol, and its flags (a debugger's port) are its own.
  stdio: ["ignore", "ignore", "ignore", "ipc"],
  // Left to itself, the young generation grows to 48 MB, for garbage that is gone after each call.
  execArgv: ["--max-semi-space-size=2"],
  // Under an editor that has no console, Windows would open one.
  windowsHide: true,
};

const ENVIRONMENT = {
  // Node would spend a tenth of a second on these certificates, and the model process never uses the network.
  NODE_EXTRA_CA_CERTS: undefined,
  // Opening a graph makes passing copies of its weights. With these limits glibc hands them back to the system. Left to
  // itself, it raises both, and keeps about 60 MB.
  MALLOC_MMAP_THRESHOLD_: String(256 * 1024),
  MALLOC_TRIM_THRESHOLD_: String(8 * 1024 * 1024),
};

const living = new Set<ChildProcess>();

// A child also ends by itself when its channel closes, but not while it is stuck in native code.
process.on("exit", () => {
  for (const child of living) child.kill("SIGKILL");
});

/** A forked model process, from its start to its end. It keeps its parent alive only while it owes a reply. */
export class ModelProcess {
  /** Whether it has loaded the judge, the corrector or the whitespace model. */
  holdsMoreThanDetection = false;
  private readonly child: ChildProcess;
  private readonly owed = new Set<number>();
  private watchdog?: NodeJS.Timeout;

  constructor(
    private readonly options: ProcessOptions,
    provider: Provider,
    private readonly listener: ProcessListener,
  ) {
    this.child = fork(options.entry, { ...FORK_OPTIONS, env: { ...process.env, ...ENVIRONMENT } });
    living.add(this.child);
    this.child.unref();
    this.child.channel?.unref();
    this.child.on("message", (message: FromChild) => this.receive(message));
    this.child.on("error", (error) => this.die(`could not start (${error.message})`));
    this.child.on("exit", (status, signal) =>
      this.die(signal ? `was ended by ${signal}` : `ended with status ${status}`),
    );
    this.send({ type: "open", models: options.models, provider });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  request(request: Request): void {
    this.owed.add(request.id);
    this.watchdog ??= setTimeout(() => this.die("stopped answering"), this.options.hangMs);
    this.send(request);
  }

  cancel(ids: readonly number[]): void {
    // The watchdog keeps running. Each keystroke cancels a call, so otherwise a hang would go unseen while the writer types.
    this.send({ type: "cancel", ids });
  }

  kill(): void {
    clearTimeout(this.watchdog);
    if (living.delete(this.child)) this.child.kill("SIGKILL");
  }

  private send(message: ToChild): void {
    // A failed write means that the process is gone, which "exit" reports.
    if (this.child.connected) this.child.send(message, () => {});
  }

  private receive(message: FromChild): void {
    if (!living.has(this.child)) return;
    if (message.type === "cancelled") for (const id of message.ids) this.owed.delete(id);
    else if (message.type === "grown") this.holdsMoreThanDetection = true;
    else if (message.type !== "working") this.owed.delete(message.id);
    if (this.owed.size > 0) this.watchdog?.refresh();
    else {
      clearTimeout(this.watchdog);
      this.watchdog = undefined;
    }
    if (message.type === "answer" || message.type === "error") this.listener.replied(message);
  }

  private die(reason: string): void {
    if (!living.has(this.child)) return;
    this.kill();
    this.listener.died(reason);
  }
}
