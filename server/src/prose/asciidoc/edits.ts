import type { Edit } from "../../text/span";

/** Refuses to add a comma or an apostrophe in a list of attributes, where either may end the value. */
export function keepList(edits: Edit[], block: string): Edit[] | undefined {
  const count = (text: string) => text.split(/[,']/).length;
  return edits.some(({ start, end, text }) => count(text) > count(block.slice(start, end))) ? undefined : edits;
}

/** Refuses a fix that leaves a lone letter before a bar, where it would be read as the style of the next cell. */
export function keepCells(edits: Edit[], block: string): Edit[] | undefined {
  const makesStyle = ({ start, end, text }: Edit) =>
    /(?:^|\s)[adehlms]\|/.test(block.slice(Math.max(0, start - 2), start) + text + block.slice(end, end + 2));
  return edits.some(makesStyle) ? undefined : edits;
}
