import type { Detection } from "../../spelling/speller";
import { plain } from "../../text/words";
import { FUNCTION_WORDS, isCapitalized } from "../vocabulary/word-shapes";

/** In UTF-16 units: enough to hold a neighbour. */
const REACH = 200;

/**
 * The entry that "allow the phrase" writes: the word with its more telling neighbour or, where a word seems to be
 * missing, the two words around the gap. It is undefined where the word stands alone.
 */
export function phraseOf(text: string, { start, end, fixes }: Detection<string>): string | undefined {
  const before = /[\p{L}\p{M}\p{N}'’]+(?:\s+|-)$/u.exec(text.slice(Math.max(0, start - REACH), start))?.[0];
  const after = /^(?:\s+|-)[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/u.exec(text.slice(end, end + REACH))?.[0];
  const word = text.slice(start, end);
  const fix = fixes?.[0]?.text ?? "";
  const isTelling = (side?: string) => side !== undefined && !FUNCTION_WORDS.has(side.trim().toLowerCase());
  const prefersBefore =
    fix.endsWith(` ${word}`) || (!fix.startsWith(`${word} `) && isTelling(before) && !isTelling(after));
  const phrase = before !== undefined && (prefersBefore || after === undefined) ? before + word : after && word + after;
  if (!phrase) return undefined;
  const entry = plain(phrase).replace(/\s+/g, " ");
  // A capital that only starts the sentence would keep the entry from matching anywhere else.
  const rest = entry.slice(1);
  return isCapitalized(entry) && rest === rest.toLowerCase() ? entry.toLowerCase() : entry;
}
