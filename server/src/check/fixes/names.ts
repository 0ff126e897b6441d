// The guard "named elsewhere". Anchors, labels, include markers, keys and paths repeat words of the prose in another case
// and with other separators, so texts are compared by their letters alone.

import { unescape as decodeEscapes } from "node:querystring";
import type { Paragraph } from "../../prose/paragraph";
import type { Finding } from "../finding";

/** A word that a fix would change, alone or with one neighbour. All three parts are as `lettersOf` gives them. */
export interface Wording {
  readonly before: string;
  readonly word: string;
  readonly after: string;
}

const ESCAPES = /(?:%[\da-f]{2})+/gi;
/** A word, or a part of a name in camel case. Accents and their percent escapes belong to it. */
const PART = /(?:\p{Lu}\p{M}*)+(?!\p{Ll})|\p{Lu}?(?:[\p{Ll}\p{M}]|%[c-fC-F]\w%[89abAB]\w)+|(%[\da-fA-F]{2})/gu;
/** From this many letters on, a wording also counts in the middle of a longer run of letters. Shorter ones do so by chance. */
const LONG_WORDING = 10;
/** In UTF-16 units: enough to hold a neighbour. */
const REACH = 100;

/** The letters from a to z in a text, in lower case and without their accents. */
export function lettersOf(text: string): string {
  return text
    .replace(ESCAPES, (escapes) => decodeEscapes(escapes))
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^a-z]+/g, "");
}

/** The finding's word with each of its neighbours, or alone where it has none. */
export function wordingsOf({ paragraph, detection, word: text, start, end }: Finding, source: string): Wording[] {
  const word = lettersOf(text);
  const wordsIn = (part: string) => part.split(/[^\p{L}\p{M}'’]+/u).flatMap((one) => lettersOf(one) || []);
  const { span } = paragraph;
  // A heading's anchor also holds the words of its code spans, which only the source has.
  const sides = [
    [paragraph.text.slice(0, detection.start), paragraph.text.slice(detection.end)],
    [source.slice(span.start, start), source.slice(end, span.end)],
  ];
  const wordings = sides.map(([leading, trailing]) => {
    const before = wordsIn(leading.slice(-REACH)).at(-1);
    const after = wordsIn(trailing.slice(0, REACH)).at(0);
    if (!before && !after) return [{ before: "", word, after: "" }];
    return [...(before ? [{ before, word, after: "" }] : []), ...(after ? [{ before: "", word, after }] : [])];
  });
  return wordings.flat();
}

/** The letters of one source, each known to stand in certain prose or outside it. */
export class SourceLetters {
  private readonly letters: string;
  private readonly isOutsideProse: Uint8Array;
  /** Whether a word or a part of a name starts at a letter. The end of the source counts as one. */
  private readonly startsPart: Uint8Array;

  constructor(source: string, paragraphs: readonly Paragraph[]) {
    const isProse = new Uint8Array(source.length);
    for (const paragraph of paragraphs) {
      for (const { 0: word, index } of paragraph.text.matchAll(/[\p{L}\p{M}]+/gu)) {
        const span = { start: index, end: index + word.length };
        const { start, end } = paragraph.sourceSpan(span);
        if (!paragraph.isGuessed(span)) isProse.fill(1, start, end);
      }
    }
    const parts: string[] = [];
    this.isOutsideProse = new Uint8Array(source.length);
    this.startsPart = new Uint8Array(source.length + 1);
    let length = 0;
    for (const { 0: part, 1: separator, index } of source.matchAll(PART)) {
      if (separator) continue;
      const letters = lettersOf(part);
      this.startsPart[length] = 1;
      if (!isProse[index]) this.isOutsideProse.fill(1, length, length + letters.length);
      length += letters.length;
      parts.push(letters);
    }
    this.startsPart[length] = 1;
    this.letters = parts.join("");
  }

  /** Whether the wording stands somewhere with its word outside certain prose. */
  names({ before, word, after }: Wording): boolean {
    const whole = before + word + after;
    if (!word) return false;
    for (let at = this.letters.indexOf(whole); at >= 0; at = this.letters.indexOf(whole, at + 1)) {
      const isWhole = whole.length >= LONG_WORDING || (this.startsPart[at] && this.startsPart[at + whole.length]);
      if (isWhole && this.isOutsideProse[at + before.length]) return true;
    }
    return false;
  }
}
