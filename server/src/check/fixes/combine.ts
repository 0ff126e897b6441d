// Each fix is worked out for the text as it stands. This makes one change out of several of them.

import { isPadding, type PaddingEdit, paddingFor } from "../../prose/adapters/columns";
import { firstIndex } from "../../prose/mapped-text";
import { type Edit, overlaps } from "../../text/span";

/** Why a fix is among those that are `left`, for a message. */
export const WHY_LEFT = "the markup has no room for it, or another fix changes the same text";

interface HasFix {
  readonly fix: { readonly edits: readonly Edit[] };
}

export interface CombinedFixes<Choice> {
  /** In order of position. No two overlap. */
  readonly edits: Edit[];
  readonly made: Choice[];
  /** Those that cannot be made, alone or beside the others. The writer has to be told of them. */
  readonly left: Choice[];
}

/** Where two fixes cannot both be made, the earlier one in the list wins. */
export function combineFixes<Choice extends HasFix>(choices: readonly Choice[]): CombinedFixes<Choice> {
  const change = new GrowingChange();
  const postponed = choices.filter(({ fix }) => !change.add(fix.edits));
  // A later fix that shortens a word may have made room in a table's cell.
  const left = new Set(postponed.filter(({ fix }) => !change.add(fix.edits)));
  return { edits: change.edits(), made: choices.filter((choice) => !left.has(choice)), left: [...left] };
}

class GrowingChange {
  /** In order of position. */
  private readonly textEdits: Edit[] = [];
  /** One for each line of a cell, by the offset at which that line ends. */
  private readonly paddings = new Map<number, PaddingEdit>();

  /** Takes all of a fix's edits or none, and tells which. */
  add(edits: readonly Edit[]): boolean {
    const textEdits = edits.filter((edit) => !isPadding(edit));
    const paddings = edits.filter(isPadding).map((padding) => this.addedUp(padding));
    if (edits.length === 0 || textEdits.some((edit) => this.clashes(edit))) return false;
    if (paddings.some((padding) => spacesTaken(padding) > padding.room)) return false;
    for (const edit of textEdits) this.textEdits.splice(this.indexFor(edit), 0, edit);
    for (const padding of paddings) this.paddings.set(padding.end, padding);
    return true;
  }

  edits(): Edit[] {
    const paddings = [...this.paddings.values()].filter((padding) => spacesTaken(padding) !== 0);
    return [...this.textEdits, ...paddings].sort((a, b) => a.start - b.start || a.end - b.end);
  }

  private addedUp(padding: PaddingEdit): PaddingEdit {
    const earlier = this.paddings.get(padding.end);
    return earlier ? paddingFor(spacesTaken(earlier) + spacesTaken(padding), padding.end, padding.room) : padding;
  }

  private clashes(edit: Edit): boolean {
    const next = this.textEdits[this.indexFor(edit)];
    return next !== undefined && overlaps(next, edit);
  }

  private indexFor({ start }: Edit): number {
    return firstIndex(this.textEdits.length, (index) => this.textEdits[index].end > start);
  }
}

function spacesTaken({ start, end, text }: PaddingEdit): number {
  return end - start - text.length;
}
