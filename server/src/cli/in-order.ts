import { Readable } from "node:stream";

/** Works on several items at once, so that the models never wait, and yields each result as soon as it is next. */
export function inOrder<Item, Result extends object>(
  items: Iterable<Item> | AsyncIterable<Item>,
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  return Readable.from(items).map(work, { concurrency });
}
