const LONGEST_QUOTE = 50;

/** In quotation marks, and short enough for a menu. */
export function quote(text: string): string {
  const characters = [...text];
  return `"${characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join("")}…` : text}"`;
}
