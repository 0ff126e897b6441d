import { setImmediate } from "node:timers/promises";
import { PRIORITIES, type Request } from "./messages";

/**
 * Runs one request at a time, the most urgent first. A more urgent arrival interrupts the running request at its next
 * model call, and that request starts over afterwards, so an edit never waits for the whole of a long paragraph.
 */
export class JobQueue {
  private readonly lanes = PRIORITIES.map(() => new Map<number, Request>());
  private running?: { readonly request: Request; readonly controller: AbortController };
  private draining = false;

  /** `perform` resolves to whether it has replied; if not, the request keeps its place. */
  constructor(private readonly perform: (request: Request, signal: AbortSignal) => Promise<boolean>) {}

  add(request: Request): void {
    this.lanes[request.rank].set(request.id, request);
    if (this.running && request.rank < this.running.request.rank) this.running.controller.abort();
    if (!this.draining) void this.drain();
  }

  cancel(id: number): void {
    for (const lane of this.lanes) lane.delete(id);
    if (this.running?.request.id === id) this.running.controller.abort();
  }

  private async drain(): Promise<void> {
    this.draining = true;
    for (;;) {
      // Lets in the messages that arrived while the thread was blocked.
      await setImmediate();
      const lane = this.lanes.find((lane) => lane.size > 0);
      if (!lane) break;
      const [request] = lane.values();
      this.running = { request, controller: new AbortController() };
      if (await this.perform(request, this.running.controller.signal)) lane.delete(request.id);
      this.running = undefined;
    }
    this.draining = false;
  }
}
