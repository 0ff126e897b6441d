// Keeps fixes from breaking markup that is drawn in columns: the rules around a title, and the borders of a table.

import { eastAsianWidth } from "get-east-asian-width";
import type { Edit, Span } from "../../text/span";
import type { EditAdapter } from "../mapped-text";

/** Adds or removes spaces at the end of a cell's line, to make up for a fix in that line. */
export interface PaddingEdit extends Edit {
  /** How many spaces the line ends with before any fix. All fixes in the line have to share them. */
  readonly room: number;
}

/**
 * How many columns docutils gives a text. It measures each code point alone, so a terminal's measure would be wrong for
 * emoji that are made of several, and for characters without width.
 */
export function columnsOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let columns = 0;
  for (const character of text) {
    columns += eastAsianWidth(character.codePointAt(0) as number) - Number(isCombining(character));
  }
  return columns;
}

/** JavaScript cannot look up a combining class, but normalization reorders two marks only across one that is not 0. */
function isCombining(character: string): boolean {
  return /\p{M}/u.test(character) && !`\u0345${character}\u0334`.normalize("NFD").startsWith("\u0345");
}

function growth({ start, end, text }: Edit, block: string): number {
  return columnsOf(text) - columnsOf(block.slice(start, end));
}

/** Changes the lines around a title by as much as the title. Each edit does so in its own column, so fixes add up. */
export function resizeRules(titleStart: number, rules: readonly Span[]): EditAdapter {
  return (edits, block) =>
    edits.flatMap((edit) => {
      const more = growth(edit, block);
      const column = columnsOf(block.slice(titleStart, edit.start));
      const resized = rules.map((rule) => {
        const start = Math.min(rule.start + column, rule.end);
        if (more > 0) return { start, end: start, text: block[rule.start].repeat(more) };
        return { start, end: Math.min(start - more, rule.end), text: "" };
      });
      return [edit, ...resized.filter(({ start, end, text }) => text || start < end)];
    });
}

/**
 * Keeps the width of a cell's lines by changing their padding, and refuses a fix that has no room. Each of the `lines`
 * reaches to the next column. Fixes in the same line change the same padding, which `combineFixes` adds up.
 */
export function keepWidth(lines: readonly Span[]): EditAdapter {
  return (edits, block) => {
    const growths = new Map<Span, number>();
    for (const edit of edits) {
      const line = lines.find(({ start, end }) => start <= edit.start && edit.end <= end);
      if (line) growths.set(line, (growths.get(line) ?? 0) + growth(edit, block));
      else if (block.slice(edit.start, edit.end).includes("\n")) return undefined;
    }
    const paddings: PaddingEdit[] = [];
    for (const [{ start, end }, more] of growths) {
      const text = block.slice(start, end);
      const room = text.length - text.trimEnd().length;
      if (more > room) return undefined;
      if (more !== 0) paddings.push(paddingFor(more, end, room));
    }
    return [...edits, ...paddings];
  };
}

export function isPadding(edit: Edit): edit is PaddingEdit {
  return "room" in edit;
}

/** The edit that makes up for `more` columns of text, or for fewer if that is negative, in a line that ends at `end`. */
export function paddingFor(more: number, end: number, room: number): PaddingEdit {
  return { start: end - Math.max(more, 0), end, text: " ".repeat(Math.max(-more, 0)), room };
}
