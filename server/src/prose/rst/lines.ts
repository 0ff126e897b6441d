import type { Span } from "../../text/span";
import { enforceLimit } from "../limits";
import type { Lookahead } from "../lookahead";

/** A line, or its part in a list item or a table's cell, without the white space at its ends. */
export interface RstLine extends Span {
  readonly text: string;
  /** In columns. */
  readonly indent: number;
}

export interface RstLines {
  at(index: number): RstLine | undefined;
}

/** A line that starts with any ASCII punctuation, as a rule or a line of an unindented literal block does. */
export const SIGN = /^[!-/:-@[-`{-~]/;

export function lineOf(source: string, from: number, to: number): RstLine {
  const whole = source.slice(from, to).trimEnd();
  const text = whole.trimStart();
  const end = from + whole.length;
  let indent = 0;
  for (let at = from; at < end - text.length; at++) indent += source[at] === "\t" ? 8 - (indent % 8) : 1;
  return { start: end - text.length, end, text, indent };
}

/** What follows the first `length` units of a line. */
export function restOf(line: RstLine, length: number): RstLine {
  const text = line.text.slice(length).trimStart();
  return { start: line.end - text.length, end: line.end, text, indent: line.indent + line.text.length - text.length };
}

/** The lines from `from` on that are blank or indented by more than `indent`. */
export function indented(lines: RstLines, from: number, indent: number): RstLine[] {
  return takeWhile(lines, from, (line) => !line.text || line.indent > indent);
}

export function takeWhile(lines: RstLines, from: number, belongs: (line: RstLine) => boolean): RstLine[] {
  const taken: RstLine[] = [];
  for (let line = lines.at(from); line && belongs(line); line = lines.at(from + taken.length)) taken.push(line);
  return taken;
}

export function leastIndent(lines: readonly RstLine[]): number {
  return lines.reduce((least, line) => (line.text ? Math.min(least, line.indent) : least), Infinity);
}

/** The lines of a body that starts after a marker. The first gets the others' indentation, but no more than `most`. */
export function hanging(first: RstLine, others: readonly RstLine[], most = Infinity): RstLine[] {
  let indent = Math.min(leastIndent(others), first.text ? most : Infinity);
  // After ":field: Run::" the indented lines are a literal block, so the first line must count as less indented.
  const announcesCode = /^(?!\.\. ).*::$/.test(first.text) && !others[0]?.text;
  if (announcesCode && indent < most && others.find(({ text }) => text)?.indent === indent) indent--;
  return [indent === Infinity ? first : { ...first, indent }, ...others];
}

/** The lines of the source from an offset on, each found when it is first asked for. */
export class SourceLines implements RstLines {
  private readonly lines: RstLine[] = [];
  private readonly starts: number[];

  constructor(
    private readonly ahead: Lookahead,
    start: number,
  ) {
    this.starts = [start];
  }

  at(index: number): RstLine | undefined {
    const { ahead, lines, starts } = this;
    while (lines.length <= index && starts[lines.length] < ahead.source.length) {
      const start = starts[lines.length];
      const end = ahead.lineEnd(start);
      enforceLimit("marksInBlock", lines.push(lineOf(ahead.source, start, end)));
      starts.push(Math.min(end + 1, ahead.source.length));
    }
    return lines[index];
  }

  /** Where a line starts. That is known only once `at` has been called for the line before it. */
  offset(index: number): number {
    return this.starts[index];
  }
}
