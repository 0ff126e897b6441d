import type { Job } from "../spelling/speller";
import { type Call, PRIORITIES, type Request } from "./messages";

interface PendingCall {
  readonly request: Request;
  readonly signal?: AbortSignal;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** The calls that await an answer. They outlive any one model process, so a restart loses none. */
export class PendingCalls {
  private readonly entries = new Map<number, PendingCall>();
  /** One listener for each signal, since a whole book's paragraphs may share it. */
  private readonly bySignal = new WeakMap<AbortSignal, Set<number>>();
  private nextId = 0;

  constructor(private readonly cancelled: (ids: number[]) => void) {}

  get size(): number {
    return this.entries.size;
  }

  /** In the order in which they will run. */
  requests(): Request[] {
    return Array.from(this.entries.values(), (entry) => entry.request).sort((a, b) => a.rank - b.rank);
  }

  add(call: Call, { priority = "background", signal }: Job, promise: Pick<PendingCall, "resolve" | "reject">): Request {
    const request: Request = { type: "request", id: this.nextId++, rank: PRIORITIES.indexOf(priority), call };
    this.entries.set(request.id, { request, signal, ...promise });
    if (signal) this.watched(signal).add(request.id);
    return request;
  }

  /** Removes a call, for the taker to settle. */
  take(id: number): PendingCall | undefined {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    if (entry?.signal) this.bySignal.get(entry.signal)?.delete(id);
    return entry;
  }

  rejectAll(error: unknown): void {
    for (const id of this.entries.keys()) this.take(id)?.reject(error);
  }

  private watched(signal: AbortSignal): Set<number> {
    const known = this.bySignal.get(signal);
    if (known) return known;
    const ids = new Set<number>();
    this.bySignal.set(signal, ids);
    const cancel = () => {
      const cancelled = [...ids];
      for (const id of cancelled) this.take(id)?.reject(signal.reason);
      if (cancelled.length > 0) this.cancelled(cancelled);
    };
    signal.addEventListener("abort", cancel, { once: true });
    return ids;
  }
}
