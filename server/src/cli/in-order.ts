import { inOrder } from "../check/scheduling";

/** As `inOrder`, but an item that `goesAlone` starts when all before it are taken, and the next one waits for it. */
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
