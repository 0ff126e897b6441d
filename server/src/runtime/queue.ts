import { setImmediate } from "node:timers/promises";
import type { Sensitivity } from "../spelling/speller";
import { PRIORITIES, type Request } from "./messages";

/**
 * The characters in a batch of background detections. The limit doubles with each batch that is finished, and starts
 * low again after an interruption, so that little is lost to the next one while a writer types.
 */
const BATCH = { first: 500, most: 8000 };

/**
 * Runs one request or one batch at a time, the most urgent first. A more urgent arrival interrupts the running one at
 * its next model call, and that starts over afterwards, so an edit never waits for the whole of a long paragraph.
 */
export class JobQueue {
  private readonly lanes = PRIORITIES.map(() => new Map<number, Request>());
  private running?: { readonly requests: readonly Request[]; readonly controller: AbortController };
  private draining = false;
  private room = BATCH.first;

  /** `perform` resolves to whether it has replied; if not, the requests keep their places. */
  constructor(private readonly perform: (requests: readonly Request[], signal: AbortSignal) => Promise<boolean>) {}

  add(request: Request): void {
    this.lanes[request.rank].set(request.id, request);
    if (this.running && request.rank < this.running.requests[0].rank) this.running.controller.abort();
    if (!this.draining) void this.drain();
  }

  cancel(ids: readonly number[]): void {
    for (const lane of this.lanes) for (const id of ids) lane.delete(id);
    const isWanted = ({ rank, id }: Request) => this.lanes[rank].has(id);
    if (this.running && !this.running.requests.some(isWanted)) this.running.controller.abort();
  }

  private async drain(): Promise<void> {
    this.draining = true;
    for (;;) {
      // Lets in the messages that arrived while the thread was blocked.
      await setImmediate();
      const lane = this.lanes.find((lane) => lane.size > 0);
      if (!lane) break;
      const requests = this.nextBatch(lane);
      this.running = { requests, controller: new AbortController() };
      const isDone = await this.perform(requests, this.running.controller.signal);
      this.running = undefined;
      if (isDone) for (const { id } of requests) lane.delete(id);
      if (!isDone) this.room = BATCH.first;
      else if (batchKind(requests[0]) && lane.size > 0) this.room = Math.min(2 * this.room, BATCH.most);
    }
    this.draining = false;
  }

  private nextBatch(lane: ReadonlyMap<number, Request>): Request[] {
    const [first] = lane.values();
    const kind = batchKind(first);
    const batch = [first];
    if (!kind) return batch;
    let left = this.room - first.call.paragraph.length;
    for (const request of lane.values()) {
      if (request === first || batchKind(request) !== kind) continue;
      left -= request.call.paragraph.length;
      if (left < 0) break;
      batch.push(request);
    }
    return batch;
  }
}

/** Requests of the same kind can share a batch. */
function batchKind({ call, rank, alone }: Request): Sensitivity | undefined {
  if (call.method !== "detect" || PRIORITIES[rank] !== "background" || alone) return undefined;
  return call.sensitivity ?? "normal";
}
