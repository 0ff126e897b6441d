// The edits that might mend a doubted place.

import { casedLike } from "../../text/casing";
import type { Span } from "../../text/span";
import { formsOf } from "../grammar/inflections";
import { neighbours } from "../lexicon/candidates";
import type { Lexicon } from "../lexicon/lexicon";
import { softmax } from "../probability";
import type { PlacedWord } from "../spaced-words";
import type { Detection, Doubt } from "../speller";

/** The types of edit that mend spelling. They are named as the kinds of their findings. */
export const SPELLING_EDITS = ["nonword", "context", "whitespace"] as const;

export type EditType =
  (typeof SPELLING_EDITS)[number] | "form" | "article" | "plural" | "missing" | "needless" | "repeated" | "preposition";

/** A doubted word, or the pieces of one: the paragraph's words from `first` to `last`, both included. */
export interface DoubtedPlace extends Span {
  readonly first: number;
  readonly last: number;
  /** Its words in their plain form, with single spaces. */
  readonly typed: string;
  readonly kind: Detection["kind"];
  readonly doubt: Doubt;
}

export interface CandidateEdit {
  readonly type: EditType;
  /** What the place becomes. Without it, the place is misspelled for something that no other edit names. */
  readonly text?: string;
  /** The detector's log odds for this type of error at the place. */
  readonly odds: number;
  /** The part of those odds that this edit gets before the scorer has its say. */
  readonly share: number;
  /** Its log odds against the word as typed: by the ranker for a rival, and by the judge for a preposition. */
  readonly lead?: number;
}

export function mendsSpelling({ type }: CandidateEdit): boolean {
  return (SPELLING_EDITS as readonly EditType[]).includes(type);
}

export function editsAt(place: DoubtedPlace, words: readonly PlacedWord[], lexicon: Lexicon): CandidateEdit[] {
  const { typed, doubt } = place;
  const each = (type: EditType & keyof Doubt["odds"], texts: () => string[], shares?: readonly number[]) => {
    const odds = doubt.odds[type];
    if (odds === undefined) return [];
    return texts().map((text, at, all): CandidateEdit => ({ type, text, odds, share: shares?.[at] ?? 1 / all.length }));
  };
  // The detector cannot tell "a" from "an" before a word that it has not seen, so the judge gets both.
  const missing = doubt.missing.flatMap((small) =>
    /^an?$/.test(small.text) ? ["a", "an"].map((text) => ({ ...small, text })) : small,
  );
  const distinct = missing.filter(({ text }, at) => missing.findIndex((other) => other.text === text) === at);
  const forms = () => formsOf(typed.toLowerCase(), (word) => lexicon.knows(word)).map((form) => casedLike(form, typed));
  return [
    ...spellingEdits(place, words, lexicon),
    ...each("form", forms),
    ...each("plural", () => [typed.slice(0, -1)]),
    ...each("article", () => [typed.length === 1 ? `${typed}n` : typed[0]]),
    ...each(
      "missing",
      () => distinct.map(({ text }) => `${text} ${typed}`),
      distinct.map(({ probability }) => probability),
    ),
    ...each("needless", () => [""]),
    ...each("repeated", () => [""]),
  ];
}

function spellingEdits(place: DoubtedPlace, words: readonly PlacedWord[], lexicon: Lexicon): CandidateEdit[] {
  const { first, last, typed, kind, doubt } = place;
  const odds = doubt.odds.spelling;
  if (odds === undefined) return [];
  if (first < last) {
    const text = words
      .slice(first, last + 1)
      .map((word) => word.text)
      .join("");
    return [
      { type: "whitespace", text, odds, share: 1 },
      { type: "whitespace", odds, share: 1 },
    ];
  }
  const ofWord = lexicon.knows(typed) ? "context" : "nonword";
  // A detector without a ranker names no rivals.
  const rivals =
    doubt.rivals.length > 0 ? doubt.rivals : neighbours(lexicon, typed).map(({ text }) => ({ text, lead: 0 }));
  const shares = rivals.length > 0 ? softmax(rivals.map(({ lead }) => lead)) : [];
  return [
    ...rivals.map(({ text, lead }, at): CandidateEdit => {
      return { type: text.includes(" ") ? "whitespace" : ofWord, text, odds, share: shares[at], lead };
    }),
    { type: kind === "whitespace" ? kind : ofWord, odds, share: 1 },
  ];
}
