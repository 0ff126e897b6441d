import type { Edit } from "../../text/span";

/** In a list of attributes a comma, or a second apostrophe, would end the value. */
export function keepList(edits: Edit[], block: string): Edit[] | undefined {
  const count = (text: string) => text.split(/[,']/).length;
  return edits.some(({ start, end, text }) => count(text) > count(block.slice(start, end))) ? undefined : edits;
}

/** One letter before a bar would be the style of the next cell. */
export function keepCells(edits: Edit[], block: string): Edit[] | undefined {
  const makesStyle = ({ start, end, text }: Edit) =>
    /(?:^|\s)[adehlms]\|/.test(block.slice(Math.max(0, start - 2), start) + text + block.slice(end, end + 2));
  return edits.some(makesStyle) ? undefined : edits;
}
