import { Readable } from "node:stream";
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

/** Works on several items at once, so that the models never wait, and yields each result as soon as it is next. */
export function inOrder<Item, Result extends object>(
  items: Iterable<Item> | AsyncIterable<Item>,
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  return Readable.from(items).map(work, { concurrency: atOnce });
}

/** As `inOrder`, for work that has no result. After a failure it starts no more. */
export function inParallel<Item>(items: readonly Item[], work: (item: Item) => Promise<void>, atOnce = JOBS_IN_FLIGHT) {
  return Readable.from(items).forEach(work, { concurrency: atOnce });
}
