import type { Span } from "../text/span";
import { firstIndex } from "./mapped-text";

/** Lines that lie apart in the source, as in a comment or a table's cell, joined into one text that can be searched. */
export class JoinedLines {
  readonly text: string;
  /** Where each line starts in `text`. */
  readonly starts: number[] = [];

  constructor(
    source: string,
    readonly lines: readonly Span[],
    separator: " " | "\n",
  ) {
    this.text = lines.map(({ start, end }) => source.slice(start, end)).join(separator);
    let length = 0;
    for (const { start, end } of lines) {
      this.starts.push(length);
      length += end - start + 1;
    }
  }

  /** The index of the line that holds an offset of `text`. */
  lineAt(offset: number): number {
    return firstIndex(this.starts.length, (index) => this.starts[index] > offset) - 1;
  }

  /** Where an offset of `text` stands in the source. */
  place(offset: number): number {
    const index = this.lineAt(offset);
    return this.lines[index].start + offset - this.starts[index];
  }
}
