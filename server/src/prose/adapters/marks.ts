import { type Edit, overlaps, type Span } from "../../text/span";
import type { EditAdapter } from "../mapped-text";

const MARK = /[*_`#+^~|$@\\/:[\]{}<>()]/;
const MACRO = /^[a-z]+:\S/;

function kindOf(character = " "): string {
  return /\s/.test(character) ? "space" : /[\p{L}\p{M}\p{N}]/u.test(character) ? "word" : character;
}

/** Whether an edit only takes the space out of "`code` , and". Markup ends before such a mark as it does before a space. */
export function closesUpToMark({ start, end, text }: Edit, block: string): boolean {
  const around = block.slice(Math.max(0, start - 2), end + 2);
  return text === "" && /^\S[`*$)\]}] [,.!?](?:\s|$)/.test(around);
}

/** In formats where "*a* b" is emphasis and "*a*b" is not, each mark has to keep the kind of its neighbours. */
export function keepMarks(edits: Edit[], block: string): Edit[] | undefined {
  const disturbs = ({ start, end, text }: Edit) =>
    (MARK.test(block.charAt(start - 1)) && kindOf(block[start]) !== kindOf(text[0] ?? block[end])) ||
    ((MARK.test(block.charAt(end)) || MACRO.test(block.slice(end, end + 24))) &&
      kindOf(block[end - 1]) !== kindOf(text.at(-1) ?? block[start - 1]));
  return edits.some((edit) => disturbs(edit) && !closesUpToMark(edit, block)) ? undefined : edits;
}

/** Refuses to change text that is also a name, by which something refers or is referred to. */
export function keepNames(names: readonly Span[]): EditAdapter {
  const changes = (edit: Edit) => names.some(({ start, end }) => overlaps(edit, { start: start - 1, end: end + 1 }));
  return (edits) => (edits.some(changes) ? undefined : edits);
}

export function inTurn(...adapters: (EditAdapter | undefined)[]): EditAdapter {
  return (edits, block) =>
    adapters.reduce<Edit[] | undefined>((kept, adapt) => (kept && adapt ? adapt(kept, block) : kept), edits);
}
