// Detections that their surroundings excuse, whatever the word lists say.

import type { Paragraph } from "../prose/paragraph";
import type { Detection } from "../spelling/speller";
import type { Span } from "../text/span";
import { splitWords } from "../text/words";
import { isQuoted } from "./fixes/quotations";
import { KINDS, type Kind } from "./kinds";
import type { WordCounts } from "./vocabulary/word-counts";

/** "[sic]" speaks for up to three words before it. */
const BEFORE_SIC =
  /^[^\p{L}\p{N}.!?]*(?:[\p{L}\p{N}'’-]+[^\p{L}\p{N}.!?]+){0,2}?[.!?]?[^\p{L}\p{N}]{0,3}(?<=[[(])sic\b/iu;
const REFERENCES =
  /^(?:references|bibliography|works cited|literature|further reading|publications|citations?|sources)$/i;
/** A pair of words that a document uses in this many places is meant, as "man pages" is. */
const USES_OF_A_PAIR = 4;
/** In UTF-16 units: enough to hold a few words. */
const REACH = 80;

export class Exemptions {
  private references?: Set<Paragraph>;

  constructor(
    private readonly paragraphs: readonly Paragraph[],
    private readonly counts: WordCounts,
  ) {}

  covers(detection: Detection<Kind>, paragraph: Paragraph): boolean {
    const { start, end, kind } = detection;
    const { text, role } = paragraph;
    const after = text.slice(end, end + REACH);
    const isDroppedG = /^['’](?!\p{L})/u.test(after) && /in$/i.test(text.slice(start, end));
    if (isDroppedG || BEFORE_SIC.test(after)) return true;
    return (KINDS[kind].exemptIn ?? []).some((place) => {
      if (place === "usualPairs") return this.isInUsualPair(detection, text);
      if (place === "mentions") return isPartlyMentioned(detection, paragraph);
      if (place === "fragments") return detection.needsSentence && isFragment(paragraph);
      if (place === "quotations") return paragraph.quoted || paragraph.setApart(detection) || isQuoted(text, detection);
      return role !== "heading" && this.inReferences(paragraph);
    });
  }

  private isInUsualPair({ start, end }: Span, text: string): boolean {
    const [before, after] = neighbours({ start, end }, text);
    const word = text.slice(start, end);
    const uses = Math.max(this.counts.timesTogether(before, word), this.counts.timesTogether(word, after));
    return uses >= USES_OF_A_PAIR;
  }

  private inReferences(paragraph: Paragraph): boolean {
    let isInside = false;
    this.references ??= new Set(
      this.paragraphs.filter(({ role, text }) => {
        if (role === "heading") isInside = REFERENCES.test(text);
        return isInside;
      }),
    );
    return this.references.has(paragraph);
  }
}

function neighbours({ start, end }: Span, text: string): [before: string, after: string] {
  const before = splitWords(text.slice(Math.max(0, start - REACH), start)).at(-1)?.text ?? "";
  return [before, splitWords(text.slice(end, end + REACH))[0]?.text ?? ""];
}

/** Headings, cells and comments are terse by custom, and so is whatever does not end as a sentence does. */
function isFragment({ role, text }: Paragraph): boolean {
  return role === "heading" || role === "cell" || role === "comment" || !/[.!?:]\P{L}*$/u.test(text);
}

function isPartlyMentioned({ start, end }: Detection<Kind>, paragraph: Paragraph): boolean {
  return paragraph.setApart({ start, end: start + 1 }) !== paragraph.setApart({ start: end - 1, end });
}
