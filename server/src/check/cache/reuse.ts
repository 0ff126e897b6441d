import { append } from "../../text/group";
import type { TimeSlice } from "../scheduling";
import { detach } from "./memo";

/** A list after an edit, with the items that it gained and lost. */
export interface Revision<Item> {
  readonly items: readonly Item[];
  readonly added: readonly Item[];
  readonly removed: readonly Item[];
}

/** Gives each text its item. Only texts that no old item holds are made anew. */
export async function reuseUnchanged<Item extends { readonly text: string }>(
  old: readonly Item[],
  texts: readonly string[],
  make: (text: string) => Item,
  slice: TimeSlice,
): Promise<Revision<Item>> {
  const shared = Math.min(old.length, texts.length);
  let head = 0;
  while (head < shared && old[head]?.text === texts[head]) head++;
  let tail = 0;
  while (tail < shared - head && old[old.length - 1 - tail]?.text === texts[texts.length - 1 - tail]) tail++;

  const spare = new Map<string, Item[]>();
  for (const item of old.slice(head, old.length - tail)) append(spare, item.text, item);
  const middle: Item[] = [];
  const added: Item[] = [];
  for (const text of texts.slice(head, texts.length - tail)) {
    if (slice.isOver) await slice.next();
    const kept = spare.get(text)?.pop();
    const item = kept ?? make(detach(text));
    middle.push(item);
    if (!kept) added.push(item);
  }
  const items = old.slice(0, head).concat(middle, old.slice(old.length - tail));
  return { items, added, removed: [...spare.values()].flat() };
}
