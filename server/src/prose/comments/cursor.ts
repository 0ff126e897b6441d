import type { Span } from "../../text/span";
import type { CommentLine } from "./comment-lines";
import { lengthBeforePragma } from "./not-prose";

export const QUOTE_MARKS = /^(?:> )+/;

export interface CommentParagraph {
  /** The part of each line that is prose. */
  readonly lines: Span[];
  readonly quoted: boolean;
}

/** A position in the lines of a comment, and what the lines before it have been found to hold. */
export class LineCursor {
  readonly paragraphs: CommentParagraph[] = [];
  readonly code: string[] = [];
  /** The lines that are only guessed to be prose. */
  readonly guessed: Span[] = [];
  index = 0;
  /** Whether the next line may go on with the last paragraph. */
  isOpen = false;
  /** The indentation of the last line of prose, or of the text in its item. */
  margin = 0;

  constructor(readonly lines: readonly CommentLine[]) {}

  /** The text of a line near the current one; empty where there is none. */
  textAt(distance: number): string {
    return this.lines[this.index + distance]?.text ?? "";
  }

  /** Leaves out the current line, and those after it that pass the test. */
  skipWhile(test: (line: CommentLine) => boolean): true {
    while (this.index + 1 < this.lines.length && test(this.lines[this.index + 1])) this.index++;
    this.isOpen = false;
    return true;
  }

  skipIndented(indent: number): true {
    return this.skipWhile((next) => !next.text || next.indent > indent);
  }

  /** Marks the current line as guessed, and those after it that pass the test. They are still to be read. */
  guessWhile(test: (line: CommentLine) => boolean): void {
    const { lines, index } = this;
    // Else each line of a long run would go through all the rest of it.
    if ((this.guessed.at(-1)?.end ?? -1) >= lines[index].end) return;
    let last = index;
    while (last + 1 < lines.length && test(lines[last + 1])) last++;
    this.guessed.push({ start: lines[index].start, end: lines[last].end });
  }

  /** Starts a paragraph at an offset in a line. */
  begin(line: CommentLine, from: number): void {
    this.isOpen = false;
    this.add(line, from);
  }

  /** Adds part of a line to the open paragraph, or starts one. */
  add({ start, text }: CommentLine, from: number, to = text.length): void {
    // The second colon only announces a literal block.
    const end = Math.min(to, lengthBeforePragma(text), text.endsWith("::") ? text.length - 1 : Infinity);
    if (from < end) {
      const quoted = QUOTE_MARKS.test(text);
      if (!this.isOpen || quoted !== this.paragraphs.at(-1)?.quoted) this.paragraphs.push({ lines: [], quoted });
      this.paragraphs.at(-1)?.lines.push({ start: start + from, end: start + end });
    }
    this.isOpen = from < end && end === text.length;
  }
}
