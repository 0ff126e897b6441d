// Detections that their surroundings excuse, whatever the word lists say.

import type { Paragraph } from "../prose/paragraph";
import type { Dictionary } from "../spelling/dictionary";
import type { Detection } from "../spelling/speller";
import type { Span } from "../text/span";
import { isSpelled, plain, splitWords } from "../text/words";
import { isQuoted } from "./fixes/quotations";
import { KINDS, type Kind } from "./kinds";
import type { WordCounts } from "./vocabulary/word-counts";

/** "[sic]" speaks for up to three words before it. */
const BEFORE_SIC =
  /^[^\p{L}\p{N}.!?]*(?:[\p{L}\p{N}'’-]+[^\p{L}\p{N}.!?]+){0,2}?[.!?]?[^\p{L}\p{N}]{0,3}(?<=[[(])sic\b/iu;
const REFERENCES =
  /^(?:references|bibliography|works cited|literature|further reading|publications|citations?|sources)$/i;
/** A pair of words that a document uses this often is its phrase, as "man pages" is, unless the detector is sure. */
const PHRASE = { uses: 4, unlessSure: 0.95 };
/** A word that a document uses this often, and so many times as often as others do, is its topic. A faint doubt yields to that. */
const TOPIC = { uses: 3, timesUsual: 5, unlessSure: 0.3 };
/** Below this confidence, a word inside a phrase of another language is taken for a part of it. */
const FOREIGN_UNLESS_SURE = 0.5;
/** In UTF-16 units: enough to hold a few words. */
const REACH = 80;

export class Exemptions {
  private references?: Set<Paragraph>;

  constructor(
    private readonly paragraphs: readonly Paragraph[],
    private readonly counts: WordCounts,
    private readonly clues: Pick<Dictionary, "languageClue">,
  ) {}

  covers(detection: Detection<Kind>, paragraph: Paragraph): boolean {
    const { start, end, kind } = detection;
    const { text, role } = paragraph;
    const after = text.slice(end, end + REACH);
    const isDroppedG = /^['’](?!\p{L})/u.test(after) && /in$/i.test(text.slice(start, end));
    if (isDroppedG || BEFORE_SIC.test(after)) return true;
    return (KINDS[kind].exemptIn ?? []).some((place) => {
      if (place === "phrases") return this.isPhrase(detection, text);
      if (place === "topics") return this.isTopic(detection, text);
      if (place === "foreignPhrases") return this.isInForeignPhrase(detection, text);
      if (place === "mentions") return isPartlyMentioned(detection, paragraph);
      if (place === "fragments") return detection.needsSentence && isFragment(paragraph);
      if (place === "quotations") return paragraph.quoted || paragraph.setApart(detection) || isQuoted(text, detection);
      return role !== "heading" && this.inReferences(paragraph);
    });
  }

  private isInForeignPhrase(detection: Detection<Kind>, text: string): boolean {
    if (detection.confidence >= FOREIGN_UNLESS_SURE) return false;
    const clues = neighbours(detection, text).map((word) => isSpelled(word) && this.clues.languageClue(plain(word)));
    return clues.includes("foreign") && clues.every((clue) => clue === "foreign" || clue === "unknown");
  }

  private isPhrase({ start, end, confidence }: Detection<Kind>, text: string): boolean {
    if (confidence >= PHRASE.unlessSure) return false;
    const [before, after] = neighbours({ start, end }, text);
    const word = text.slice(start, end);
    const uses = Math.max(this.counts.timesTogether(before, word), this.counts.timesTogether(word, after));
    return uses >= PHRASE.uses;
  }

  private isTopic({ start, end, confidence }: Detection<Kind>, text: string): boolean {
    if (confidence >= TOPIC.unlessSure) return false;
    const { here, usually } = this.counts.timesUsed(text.slice(start, end));
    return here >= Math.max(TOPIC.uses, TOPIC.timesUsual * usually);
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
