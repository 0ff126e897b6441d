import type { Span } from "../text/span";
import { plain, splitWords, type Word } from "../text/words";
import { endsSentence, FUNCTION_WORDS, isCapitalized } from "./vocabulary/forms";

const NEIGHBOURS = 2;
/** Enough text on each side to hold the neighbours, so that a finding costs the same in any paragraph. */
const REACH = 200;

/** The words on each side of a span, the nearest first. */
function around(text: string, span: Span): { before: Word[]; after: Word[] } {
  return {
    before: splitWords(text.slice(Math.max(0, span.start - REACH), span.start)).reverse(),
    after: splitWords(text.slice(span.end, span.end + REACH)),
  };
}

function isWord(word: Word): boolean {
  return /[\p{L}\p{N}]/u.test(word.text);
}

/**
 * Names a finding by its word and its neighbours in the sentence: `you will [recieve] a message`.
 * Ignore files hold these, so the form must not change.
 */
export function placeOf(text: string, span: Span): string {
  const nearest = (words: Word[]) => {
    const stop = words.findIndex(endsSentence);
    const sentence = stop < 0 ? words : words.slice(0, stop);
    return sentence
      .filter(isWord)
      .slice(0, NEIGHBOURS)
      .map((word) => word.text.toLowerCase());
  };
  const { before, after } = around(text, span);
  const word = plain(text.slice(span.start, span.end)).replace(/\s+/g, " ");
  return [...nearest(before).reverse(), `[${word}]`, ...nearest(after)].join(" ");
}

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

/** Whether the span is someone else's wording: inside quotation marks, or before "[sic]". */
export function isQuoted(text: string, span: Span): boolean {
  if (/^[^\p{L}\p{N}]{1,5}sic\b/iu.test(text.slice(span.end, span.end + 10))) return true;
  const open: string[] = [];
  for (const { 0: mark, index } of text.slice(0, span.start).matchAll(/["“”„«»'‘’]/g)) {
    const afterWord = /[^\s([{—–\-/"“'‘]/.test(text.charAt(index - 1));
    const family = /['‘’]/.test(mark) ? "single" : "double";
    if (family === "single" && afterWord && /[\p{L}\p{N}]/u.test(text.charAt(index + 1))) continue;
    const opens = /[“„«‘]/.test(mark) || (/["']/.test(mark) && !afterWord);
    if (opens) open.push(family);
    else if (open.includes(family)) open.length = open.lastIndexOf(family);
  }
  // A double quotation may run on into the next paragraph; a lone single mark is an apostrophe ('90s).
  return open.includes("double") || (open.length > 0 && /['’](?![\p{L}\p{N}])/u.test(text.slice(span.end)));
}
