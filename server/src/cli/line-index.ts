import { type Position, type Range, TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../text/span";

/** A text by line and column, as an editor counts them: both from 0, and columns in UTF-16 units. */
export class LineIndex {
  private readonly document: TextDocument;

  constructor(text: string) {
    this.document = TextDocument.create("", "", 0, text);
  }

  /** A line without its ending. */
  line(line: number): string {
    const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
    return this.document.getText(range).replace(/\r?\n?$/, "");
  }

  range(span: Span): Range {
    return { start: this.position(span.start), end: this.position(span.end) };
  }

  position(offset: number): Position {
    return this.document.positionAt(offset);
  }
}
