import { append } from "./forms";
import { detach } from "./memo";
import type { Pace } from "./pace";

/** A list after an edit, with the pieces that it gained and lost. */
export interface Revision<Piece> {
  readonly pieces: readonly Piece[];
  readonly added: readonly Piece[];
  readonly removed: readonly Piece[];
}

/** Gives each text its piece. Only texts that no old piece holds are made anew. */
export async function revise<Piece extends { readonly text: string }>(
  old: readonly Piece[],
  texts: readonly string[],
  make: (text: string) => Piece,
  pace: Pace,
): Promise<Revision<Piece>> {
  const shared = Math.min(old.length, texts.length);
  let head = 0;
  while (head < shared && old[head]?.text === texts[head]) head++;
  let tail = 0;
  while (tail < shared - head && old[old.length - 1 - tail]?.text === texts[texts.length - 1 - tail]) tail++;

  const spare = new Map<string, Piece[]>();
  for (const piece of old.slice(head, old.length - tail)) append(spare, piece.text, piece);
  const middle: Piece[] = [];
  const added: Piece[] = [];
  for (const text of texts.slice(head, texts.length - tail)) {
    if (pace.due) await pace.rest();
    const kept = spare.get(text)?.pop();
    const piece = kept ?? make(detach(text));
    middle.push(piece);
    if (!kept) added.push(piece);
  }
  const pieces = old.slice(0, head).concat(middle, old.slice(old.length - tail));
  return { pieces, added, removed: [...spare.values()].flat() };
}
