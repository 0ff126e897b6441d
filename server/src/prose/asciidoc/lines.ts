import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";

/** A line without the white space at its end. */
export interface AsciidocLine extends Span {
  readonly text: string;
  /** Where the next line starts. */
  readonly next: number;
}

export const DELIMITER = /^(?:-{4,}|\.{4,}|={4,}|\*{4,}|_{4,}|\+{4,}|\/{4,}|--|[|!,:]={3,}|```(?!`)[^`]*)$/;
export const ATTRIBUTE_LIST = /^\[(?:[\w.#%{,"'].*|\[[^[\]]*\])?\]$/;
/** A line that switches the lines after it on or off. */
export const CONDITION = /^(?:(?:ifn?def|endif)::[^[\s]*\[\]|ifeval::\[.*\])$/;
const RULE = /^(?:={2,}|-{2,}|~{2,}|\^{2,}|\+{2,})$/;
export const LIST_MARKER =
  /^\s*(?:(?:-|\*{1,9}|\.{1,9}|•|\d{1,9}\.|[a-zA-Z]\.|[ivxIVX]{1,6}\))\s+(?:\[[ x*]\]\s+)?|<(?:\d+|\.)>\s+)/;
/** It ends the term of a description list. */
export const TERM_END = /(?<=[^\s:;] ?)(?::{2,4}|;;)(?=\s|$)/;

/** The lines of a document, or of the quotation or cell that ends at `limit`. */
export class AsciidocLines {
  constructor(
    private readonly ahead: Lookahead,
    readonly limit: number,
  ) {}

  /** Past the limit, a line is blank. */
  at(start: number): AsciidocLine {
    const end = start < this.limit ? Math.min(this.ahead.lineEnd(start), this.limit) : start;
    const text = this.ahead.source.slice(start, end).trimEnd();
    return { start, end: start + text.length, text, next: Math.min(end + 1, this.limit) };
  }

  /** The first line from `start` on that passes a test, or the blank one at the limit. */
  find(start: number, passes: (line: AsciidocLine) => boolean): AsciidocLine {
    let line = this.at(start);
    while (line.start < this.limit && !passes(line)) line = this.at(line.next);
    return line;
  }

  /** Whether a line is a title in the old style, with a rule of nearly its length below it. */
  isUnderlined(title: AsciidocLine): boolean {
    const rule = this.at(title.next);
    if (!RULE.test(rule.text) || Math.abs(rule.text.length - [...title.text].length) > 1) return false;
    if (!/[\p{L}\p{N}]/u.test(title.text)) return false;
    // Asciidoctor also takes "Run" above a short block of code for a title, but the writer meant code.
    const next = this.find(rule.next, ({ text }) => text === "" || RULE.test(text));
    return next.text !== rule.text || !DELIMITER.test(rule.text);
  }

  /** The line after the paragraph that starts with `first`. */
  afterParagraph(first: AsciidocLine): AsciidocLine {
    return this.find(first.next, ({ text }) => {
      if (text === "" || text === "+" || DELIMITER.test(text) || ATTRIBUTE_LIST.test(text)) return true;
      if (text.startsWith("include::") && text.endsWith("]")) return true;
      return !text.startsWith("//") && (LIST_MARKER.test(text) || TERM_END.test(text));
    });
  }
}
