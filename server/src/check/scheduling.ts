import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;
/** Enough to keep the models busy, and few enough that another document's job soon has its turn. */
const JOBS_IN_FLIGHT = 8;

/** Lets long work on the main thread give way to messages: `if (slice.isOver) await slice.next()`. */
export class TimeSlice {
  private since = performance.now();

  constructor(private readonly signal?: AbortSignal) {}

  get isOver(): boolean {
    return performance.now() - this.since > SLICE_MS;
  }

  async next(): Promise<void> {
    await setImmediate();
    this.signal?.throwIfAborted();
    this.since = performance.now();
  }
}

/** Works through the items in order, a few at a time. After a failure it starts no more. */
export async function inParallel<T>(
  items: readonly T[],
  work: (item: T) => Promise<void>,
  atOnce = JOBS_IN_FLIGHT,
): Promise<void> {
  let next = 0;
  const worker = async () => {
    try {
      while (next < items.length) await work(items[next++] as T);
    } finally {
      next = items.length;
    }
  };
  await Promise.all(Array.from({ length: Math.min(atOnce, items.length) }, worker));
}
