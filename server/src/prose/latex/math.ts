import type { Span } from "../../text/span";
import type { Scan } from "./scan";

export function readDollar(scan: Scan, start: number, limit: number): number {
  const { syntax } = scan;
  const width = syntax.source[start + 1] === "$" ? 2 : 1;
  const paragraphEnd = syntax.paragraphEnd(start, limit);
  const close = syntax.outsideGroups("$", start + width, paragraphEnd);
  if (close === undefined) {
    scan.out.guess(start, paragraphEnd);
    return start + width;
  }
  const end = close + (width === 2 && syntax.source[close + 1] === "$" ? 2 : 1);
  return readMath(scan, start, { start: start + width, end: close }, end);
}

export function readMath(scan: Scan, start: number, body: Span, end: number): number {
  const { out, syntax } = scan;
  const display = syntax.source[start] === "$" ? body.start - start > 1 : syntax.source[start + 1] !== "(";
  const tailStart = Math.max(body.start, body.end - 100);
  const tail = display ? syntax.source.slice(tailStart, body.end) : "";
  const stop = /(?<!\\|\\right)[.,;](?=(?:\s|\\label\{[^{}]*\}|\\(?:qedhere|nonumber|notag|\\))*$)/.exec(tail);
  if (display) out.space(start, start);
  out.placeholder(start, stop ? tailStart + stop.index : end);
  if (stop) out.symbol(stop[0], tailStart + stop.index, tailStart + stop.index + 1);
  if (display) out.space(end, end);
  scan.textWithin(body);
  return end;
}

/** Math between an author's shorthands for `\begin{equation}` and `\end{equation}`. */
export function readMathUpToCloser(scan: Scan, start: number, at: number, limit: number): number {
  const { syntax } = scan;
  const text = syntax.source.slice(at, syntax.paragraphEnd(at, limit));
  for (const { 0: command, index } of text.matchAll(/\\[a-zA-Z]+/g)) {
    const { mark } = scan.roles.command(command.slice(1));
    if (mark === "mathOpener") break;
    if (mark === "mathCloser")
      return readMath(scan, start, { start: at, end: at + index }, at + index + command.length);
  }
  scan.out.guess(at, at + text.length);
  return at;
}
