// Splits a text into the words of its identifiers. Every character of a project passes through here, so a word that has
// been seen to be right is known again by its hashes, and no string is made for it.

import type { Span } from "../../text/span";
import { detach } from "../cache/memo";

const [SHORTEST, LONGEST] = [3, 30];
/** A power of two, and more than the distinct words of most projects. */
const SLOTS = 1 << 17;
const BACKSLASH = 92;
const ESCAPES = Array.from("nrt", (letter) => letter.charCodeAt(0));
/** Setting this bit makes a capital lower-case. */
const SMALL = 32;

/** Reading past the end would give NaN, which makes the engine drop its fast code for these loops. */
const codeAt = (text: string, at: number) => (at < text.length ? text.charCodeAt(at) : 0);
const isSmall = (code: number) => code >= 97 && code <= 122;
const isCapital = (code: number) => code >= 65 && code <= 90;

/** Finds the words of a text that a lookup has something to say about. */
export class PartFinder<Entry> {
  /** One hash of a word without an answer gives its slot, and the slot holds another. */
  private readonly passed = new Int32Array(SLOTS);
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly lookUp: (word: string) => Entry | undefined) {}

  /** A word ends at a capital, a digit or an underscore. The letter of an escape such as "\n" belongs to none. */
  find(text: string): (Span & { readonly answer: Entry })[] {
    const found = [];
    for (let start = 0; start < text.length; ) {
      const code = text.charCodeAt(start);
      if (!isSmall(code | SMALL)) {
        start += code === BACKSLASH && ESCAPES.includes(codeAt(text, start + 1)) ? 2 : 1;
        continue;
      }
      const end = endOfWord(text, start);
      const answer = end - start >= SHORTEST && end - start <= LONGEST ? this.answerFor(text, start, end) : undefined;
      if (answer) found.push({ start, end, answer });
      start = end;
    }
    return found;
  }

  private answerFor(text: string, start: number, end: number): Entry | undefined {
    let slot = 0;
    let check = 0x811c9dc5 | 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at) | SMALL;
      slot = (slot * 31 + code) & (SLOTS - 1);
      check = Math.imul(check ^ code, 0x01000193);
    }
    if (this.passed[slot] === check) return undefined;
    const word = text.slice(start, end).toLowerCase();
    const answer = this.entries.get(word) ?? this.lookUp(word);
    if (!answer) this.passed[slot] = check;
    else if (!this.entries.has(word)) this.entries.set(detach(word), answer);
    return answer;
  }
}

function endOfWord(text: string, start: number): number {
  let end = start + 1;
  if (isCapital(codeAt(text, start)) && !isSmall(codeAt(text, end))) {
    // In "HTTPServer", the last capital starts the next word.
    while (isCapital(codeAt(text, end)) && !isSmall(codeAt(text, end + 1))) end++;
  } else {
    while (isSmall(codeAt(text, end))) end++;
  }
  return end;
}
