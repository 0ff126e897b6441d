import { inOrder } from "../check/scheduling";

/** As `inOrder`, but no other item is worked on, or waits to be yielded, beside one that `goesAlone`. */
export async function* inOrderWithBreaks<Item, Result extends object>(
  items: readonly Item[],
  concurrency: number,
  goesAlone: (item: Item) => boolean,
  work: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  let start = 0;
  for (const [at, item] of items.entries()) {
    if (!goesAlone(item)) continue;
    yield* inOrder(items.slice(start, at), concurrency, work);
    yield await work(item);
    start = at + 1;
  }
  yield* inOrder(items.slice(start), concurrency, work);
}
