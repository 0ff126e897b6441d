import type { Span } from "../../text/span";
import { plain } from "../../text/words";
import { FUNCTION_WORDS, isCapitalized } from "../vocabulary/forms";

/** In UTF-16 units: enough to hold a neighbour. */
const REACH = 200;

/** The word with its more telling neighbour, as an entry for a word list; undefined where it stands alone. */
export function phraseOf(text: string, span: Span): string | undefined {
  const from = Math.max(0, span.start - REACH);
  const before = /[\p{L}\p{M}\p{N}'’]+(?:\s+|-)$/u.exec(text.slice(from, span.start))?.[0];
  const after = /^(?:\s+|-)[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/u.exec(text.slice(span.end, span.end + REACH))?.[0];
  const telling = (side?: string) => side !== undefined && !FUNCTION_WORDS.has(side.trim().toLowerCase());
  const word = text.slice(span.start, span.end);
  const useBefore = before !== undefined && (after === undefined || (telling(before) && !telling(after)));
  const phrase = useBefore ? before + word : after && word + after;
  if (!phrase) return undefined;
  const entry = plain(phrase).replace(/\s+/g, " ");
  // A capital that only starts the sentence would keep the entry from matching anywhere else.
  const rest = entry.slice(1);
  return isCapitalized(entry) && rest === rest.toLowerCase() ? entry.toLowerCase() : entry;
}
