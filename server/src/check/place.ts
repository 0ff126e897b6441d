import type { Span } from "../text/span";
import { plain, splitWords, type Word } from "../text/words";
import type { Finding } from "./finding";
import { endsSentence } from "./vocabulary/forms";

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
export function placeOf(
  { paragraph: { text }, detection: span }: Finding,
  _report: { readonly source: string; readonly findings: readonly Finding[] },
): string {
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
