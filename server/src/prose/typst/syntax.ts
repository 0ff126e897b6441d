// Where the pieces end that markup and code have in common.

import type { Lookahead } from "../lookahead";

const LETTERS = String.raw`A-Za-z\u00c0-\u1fff\u3040-\ud7ff`;
const IDENTIFIER = String.raw`[${LETTERS}_][${LETTERS}\w-]*`;
export const DOTTED_NAME = String.raw`${IDENTIFIER}(?:\.${IDENTIFIER})*`;
export const LABEL = String.raw`[${LETTERS}\w](?:[${LETTERS}\w:.-]{0,200}[${LETTERS}\w-])?`;
export const BLANK_LINE = /\n[ \t]*\n/g;

const KEYWORD = "(?:let|set|show|if|else|for|in|while|return|import|include|context|not|and|or|as)\\b";
const MARKUP_LINE = new RegExp(
  String.raw`[ \t]*(?:=+ [A-Z]|[A-Z][a-z']*,? (?!${KEYWORD})[a-z]{2}|(?:(?!${KEYWORD})[a-z]{3,20} ){4}|[A-Z][a-z]+ [a-z]+ [a-z]{2})`,
  "y",
);

/** Whether a line is a heading or a sentence. After a blank line, that ends code or math that was left open. */
export function resumesMarkup(ahead: Lookahead, lineStart: number): boolean {
  ahead.lineEnd(lineStart);
  return ahead.match(MARKUP_LINE, lineStart) !== null;
}

export function commentEnd(ahead: Lookahead, start: number): number {
  if (ahead.source[start + 1] === "/") return ahead.lineEnd(start);
  return ahead.closer(NESTED_COMMENTS, start)?.end ?? start + 2;
}
const NESTED_COMMENTS = /(?<open>\/\*)|(?<close>\*\/)/g;

/** Undefined if the raw text is not closed. One backquote has to be closed in its paragraph. */
export function rawEnd(ahead: Lookahead, start: number, marks: number): number | undefined {
  if (marks === 2) return start + 2;
  const close = ahead.find(new RegExp(`\`{${marks}}`, "g"), start + marks);
  if (marks > 2) return close?.end;
  return close && close.start < (ahead.find(BLANK_LINE, start)?.start ?? Infinity) ? close.end : undefined;
}

/** A string that is left open ends with its line. */
export function stringEnd(ahead: Lookahead, start: number): number {
  const lineEnd = ahead.lineEnd(start);
  const close = ahead.find(/"(?<=(?<!\\)(?:\\\\)*")/g, start + 1);
  if (!close) return lineEnd;
  return close.start < lineEnd || /^[ \t]*[,;:)\]}+\n]|^\.\w/.test(ahead.source.slice(close.end, close.end + 8))
    ? close.end
    : lineEnd;
}

const MATH_TOKEN = /\\.|"[^"\n]{0,500}"|\/[/*]|#[\w.-]{0,80}[([{]|[$()[\]{}]|\n[ \t]*(?=\n)/g;

/** Math that is left open ends with its paragraph. */
export function mathEnd(ahead: Lookahead, start: number): number {
  const display = /\s/.test(ahead.source.charAt(start + 1));
  // Brackets count only in a call, whose content may hold math again.
  let depth = 0;
  let position = start + 1;
  for (let token = ahead.match(MATH_TOKEN, position); token; token = ahead.match(MATH_TOKEN, position)) {
    const [mark] = token;
    position = token.index + mark.length;
    if (mark === "$" && depth === 0) return position;
    if (mark[0] === "\n" && (!display || resumesMarkup(ahead, position + 1))) return token.index;
    if (mark[0] === "/") position = commentEnd(ahead, token.index);
    else if (mark[0] === "#" || (depth > 0 && "([{".includes(mark))) depth++;
    else if (depth > 0 && ")]}".includes(mark)) depth--;
  }
  return ahead.source.length;
}
