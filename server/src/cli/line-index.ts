import type { Span } from "../text/span";

/** As in LSP: both count from 0, and `character` counts UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A document's text, by line and column. */
export class LineIndex {
  private readonly lineStarts: number[];

  constructor(private readonly text: string) {
    this.lineStarts = [0];
    for (const end of text.matchAll(/\r\n?|\n/g)) this.lineStarts.push(end.index + end[0].length);
  }

  /** A line without its ending. */
  line(line: number): string {
    return this.text.slice(this.lineStarts[line], this.lineStarts[line + 1]).replace(/\r?\n?$/, "");
  }

  range(span: Span): Range {
    return { start: this.position(span.start), end: this.position(span.end) };
  }

  position(offset: number): Position {
    let line = 0;
    for (let after = this.lineStarts.length; after - line > 1; ) {
      const middle = (line + after) >> 1;
      if (this.lineStarts[middle] <= offset) line = middle;
      else after = middle;
    }
    return { line, character: offset - this.lineStarts[line] };
  }
}
