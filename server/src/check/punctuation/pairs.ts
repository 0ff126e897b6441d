// Brackets and quotation marks that never close.

import { PLACEHOLDER } from "../../text/words";
import type { ParagraphInPlace, Rule } from "../rules/rule";
import { mistake, SENTENCE_END, sourceOf } from "./mistake";

interface Pair {
  readonly name: string;
  /** Global. The group `open` holds a mark that opens, and every other match is one that closes. */
  readonly marks: RegExp;
}

const PAIRS: readonly Pair[] = [
  // Round and square brackets close each other, as in the interval [0, 1). ":(" is a face.
  { name: "bracket", marks: /(?<open>(?<![:;]-?)[([](?=[\p{L}\p{N}\uFFFC"“]))|[)\]]/gu },
  {
    name: "quotation mark",
    marks: /(?<open>(?<=^|[\s([—–])["“](?=[\p{L}\uFFFC]))|["“”]|''|’’/gu,
  },
];

/** In UTF-16 units: how far after its paragraph the source may close a bracket. */
const REACH = 1_000;

export const findUnclosedPairs: Rule = ({ text }) =>
  PAIRS.flatMap((pair) =>
    unmatched(text, pair).openers.map((start) => {
      const word = /^.[\p{L}\p{M}\p{N}]*/u.exec(text.slice(start, start + 40))?.[0] ?? "";
      const message = `This ${pair.name} is never closed`;
      return mistake({ start, end: start + word.length }, message, undefined, (around) => isOpen(pair, start, around));
    }),
  );

/** The offsets of the marks that stay open, and whether a mark closes what the text has not opened. */
function unmatched(text: string, { marks }: Pair): { openers: number[]; hasStrayCloser: boolean } {
  const openers: number[] = [];
  let hasStrayCloser = false;
  for (const { groups, index } of text.matchAll(marks)) {
    if (groups?.open) openers.push(index);
    else if (openers.pop() === undefined) hasStrayCloser = true;
  }
  return { openers, hasStrayCloser };
}

function isOpen(pair: Pair, start: number, around: ParagraphInPlace): boolean {
  const { text, span } = around.paragraph;
  const closes = (source: string) => unmatched(source.replace(/[([]/g, "(a"), pair).hasStrayCloser;
  // The reader may have taken the closing mark for the end of an address or a formula.
  for (let at = text.indexOf(PLACEHOLDER, start); at >= 0; at = text.indexOf(PLACEHOLDER, at + 1)) {
    if (closes(sourceOf(around, { start: at, end: at + 1 }))) return false;
  }
  // A sentence may go on after a formula or a block of code, with nothing but the mark and a stop.
  const gap = around.source.slice(span.end, Math.min(span.end + REACH, around.following[0]?.span.start ?? Infinity));
  if (!SENTENCE_END.test(text) && closes(gap.replace(/^\S*/, ""))) return false;
  // An aside may span paragraphs, and a long quotation opens anew in each of its paragraphs.
  const [next] = around.following;
  if (next && /["“]/.test(text[start]) && /^["“]/.test(next.text)) return false;
  return !around.following.some((paragraph) => unmatched(paragraph.text, pair).hasStrayCloser);
}
