// How the ignore file names a finding. Those files outlive versions, so the forms must not change.

import { distance } from "fastest-levenshtein";
import type { Span } from "../text/span";
import { plain, splitWords, type Word } from "../text/words";
import type { Finding } from "./finding";
import { endsSentence } from "./vocabulary/word-shapes";

const NEIGHBOURS = 2;
/** Enough text on each side to hold the neighbours, so that a finding costs the same in any paragraph. */
const REACH = 200;
/** Letters and digits of the source, on each side, that tell look-alikes apart. */
const SURROUNDING_LETTERS = 40;
const BLANK_LINE = /\n\s*\n/;

/** A word with the words around it in its sentence, in lower case and the nearest first. */
export interface WordInSentence {
  readonly word: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** Which of the occurrences of a text in the source is meant. */
export interface Pin {
  /** From 1. */
  readonly number: number;
  readonly total: number;
  /** As `surroundingsAt` gives them. */
  readonly surroundings: readonly string[];
}

export function placeAt(text: string, span: Span): WordInSentence {
  const inSentence = (words: Word[]) => {
    const stop = words.findIndex(endsSentence);
    const sentence = stop < 0 ? words : words.slice(0, stop);
    return sentence.filter((word) => /[\p{L}\p{N}]/u.test(word.text)).map((word) => word.text.toLowerCase());
  };
  return {
    word: plain(text.slice(span.start, span.end)).replace(/\s+/g, " "),
    before: inSentence(splitWords(text.slice(Math.max(0, span.start - REACH), span.start)).reverse()),
    after: inSentence(splitWords(text.slice(span.end, span.end + REACH))),
  };
}

/** `you will [recieve] a message` */
export function nameOfPlace({ word, before, after }: WordInSentence): string {
  return [...before.slice(0, NEIGHBOURS).reverse(), `[${word}]`, ...after.slice(0, NEIGHBOURS)].join(" ");
}

/** The entry for a finding and for all that look like it in its file. */
export function sharedPlaceOf({ paragraph, detection }: Finding): string {
  return nameOfPlace(placeAt(paragraph.text, detection));
}

/** The entry for this finding alone. Where another looks like it, a pin follows: `(2 of 3, 1f0c 9a2e 77b1)`. */
export function placeOf(
  finding: Finding,
  { source, findings }: { readonly source: string; readonly findings: readonly Finding[] },
): string {
  const name = sharedPlaceOf(finding);
  const { place } = parsePlace(name);
  const isAlike = (other: Finding) =>
    other.start !== finding.start &&
    plain(other.word) === plain(finding.word) &&
    mayHaveBecome(place, placeAt(other.paragraph.text, other.detection));
  if (!findings.some(isAlike)) return name;
  const starts = startsOf(finding.text, source);
  return `${name} (${starts.indexOf(finding.start) + 1} of ${starts.length}, ${surroundingsAt(source, finding).join(" ")})`;
}

export function parsePlace(entry: string): { name: string; place: WordInSentence; pin?: Pin } {
  const [pinned = "", number, total, ...surroundings] = / \((\d+) of (\d+), (\w+) (\w+) (\w+)\)$/.exec(entry) ?? [];
  const name = entry.slice(0, entry.length - pinned.length);
  const [open, close] = [name.indexOf("["), name.lastIndexOf("]")];
  const words = (text: string) => text.split(" ").filter(Boolean);
  return {
    name,
    place: {
      word: name.slice(open + 1, close),
      before: words(name.slice(0, open)).reverse(),
      after: words(name.slice(close + 1)),
    },
    pin: pinned ? { number: Number(number), total: Number(total), surroundings } : undefined,
  };
}

/** Whether `now` could be an entry's place after its neighbours were respelled, split, joined or rid of a repeat. */
export function mayHaveBecome(entry: WordInSentence, now: WordInSentence): boolean {
  const isMended = (old: readonly string[], words: readonly string[], join: (words: readonly string[]) => string) => {
    if (old.length === 0) return words.length === 0;
    const letters = join(old[0] === old[1] ? old.slice(1) : old);
    // With fewer neighbours than it could hold, the entry reached the end of its sentence.
    const counts = old.length < NEIGHBOURS ? [words.length] : [1, 2, 3, 4];
    const most = Math.max(2, Math.ceil(letters.length / 3));
    const sorted = (text: string) => [...text].sort().join("");
    return counts
      .map((count) => join(words.slice(0, count)))
      .some((other) => distance(letters, other) <= most || sorted(letters) === sorted(other));
  };
  return (
    entry.word === now.word &&
    isMended(entry.before, now.before, (words) => words.toReversed().join("")) &&
    isMended(entry.after, now.after, (words) => words.join(""))
  );
}

export function startsOf(part: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + 1)) starts.push(at);
  return starts;
}

/**
 * Hashes of the source around a span: within its paragraph, and on each side whatever stands there. Line endings,
 * wrapping and the form of accents do not change them.
 */
export function surroundingsAt(source: string, { start, end }: Span): string[] {
  const letters = (text = "") => text.normalize("NFD").replace(/[^\p{L}\p{N}]+/gu, "");
  const last = (text?: string) => letters(text).slice(-SURROUNDING_LETTERS);
  const first = (text?: string) => letters(text).slice(0, SURROUNDING_LETTERS);
  const [before, after] = [source.slice(Math.max(0, start - REACH), start), source.slice(end, end + REACH)];
  const inParagraph = last(before.split(BLANK_LINE).at(-1)) + first(after.split(BLANK_LINE)[0]);
  return [inParagraph, last(before), first(after)].map((text) => {
    let sum = 0;
    for (let at = 0; at < text.length; at++) sum = (sum * 131 + text.charCodeAt(at)) % 65_521;
    return sum.toString(16).padStart(4, "0");
  });
}
