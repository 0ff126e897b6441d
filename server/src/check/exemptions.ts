// Detections that their surroundings excuse, whatever the word lists say.

import type { Paragraph } from "../prose/paragraph";
import type { Detection } from "../spelling/speller";
import type { Kind } from "./kinds";

/** "[sic]" speaks for up to three words before it. */
const BEFORE_SIC =
  /^[^\p{L}\p{N}.!?]*(?:[\p{L}\p{N}'’-]+[^\p{L}\p{N}.!?]+){0,2}?[.!?]?[^\p{L}\p{N}]{0,3}(?<=[[(])sic\b/iu;

export function isExempt({ start, end }: Detection<Kind>, { text }: Paragraph): boolean {
  const after = text.slice(end, end + 80);
  const isDroppedG = /^['’](?!\p{L})/u.test(after) && /in$/i.test(text.slice(start, end));
  return isDroppedG || BEFORE_SIC.test(after);
}
