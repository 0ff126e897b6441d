import type { Edit, Span } from "../../text/span";
import type { EditAdapter } from "../mapped-text";

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60]|\p{Emoji_Presentation}/gu;

/** How many columns a text takes in a fixed-width font. */
export function columnsOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  return [...text.replace(/\p{Mn}/gu, "").replace(WIDE, "  ")].length;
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
 * reaches to the next column. Two fixes that want the same room overlap, so that they are never made together.
 */
export function keepWidth(lines: readonly Span[]): EditAdapter {
  return (edits, block) => {
    const growths = new Map<Span, number>();
    for (const edit of edits) {
      const line = lines.find(({ start, end }) => start <= edit.start && edit.end <= end);
      if (line) growths.set(line, (growths.get(line) ?? 0) + growth(edit, block));
      else if (block.slice(edit.start, edit.end).includes("\n")) return undefined;
    }
    const paddings: Edit[] = [];
    for (const [{ start, end }, more] of growths) {
      const text = block.slice(start, end);
      if (more > text.length - text.trimEnd().length) return undefined;
      if (more > 0) paddings.push({ start: end - more, end, text: "" });
      if (more < 0) paddings.push({ start: end, end, text: " ".repeat(-more) });
    }
    return [...edits, ...paddings];
  };
}
