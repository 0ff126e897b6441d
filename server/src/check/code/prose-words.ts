import { firstIndex } from "../../prose/mapped-text";
import type { Paragraph } from "../../prose/paragraph";
import type { Span } from "../../text/span";
import { startsOf } from "../place";

/** How many paragraphs may start inside another, as its footnotes do. */
const MOST_NESTED = 50;

/** Tells whether a word of the source is part of the prose, where the models judge it. */
export class ProseWords {
  /** For each paragraph and word, the source offsets at which it stands there. */
  private readonly starts = new Map<string, ReadonlySet<number>>();

  constructor(
    private readonly source: string,
    private readonly paragraphs: readonly Paragraph[],
  ) {}

  holds({ start, end }: Span): boolean {
    const { paragraphs } = this;
    const word = this.source.slice(start, end);
    const after = firstIndex(paragraphs.length, (at) => paragraphs[at].span.start > start);
    for (let at = after - 1; at >= Math.max(0, after - MOST_NESTED); at--) {
      if (paragraphs[at].span.end >= end && this.startsIn(at, word).has(start)) return true;
    }
    return false;
  }

  private startsIn(index: number, word: string): ReadonlySet<number> {
    const paragraph = this.paragraphs[index];
    const key = `${index} ${word}`;
    const inSource = (start: number) => paragraph.sourceSpan({ start, end: start + word.length }).start;
    const starts = this.starts.get(key) ?? new Set(startsOf(word, paragraph.text).map(inSource));
    this.starts.set(key, starts);
    return starts;
  }
}
