import type { Reader } from "../blocks";
import { readDirectives } from "../directives";
import type { Lookahead } from "../lookahead";
import type { Writer } from "../writer";

/** Code, a template's variable, and emphasis as in e-mail. */
const SPAN = /(`{1,3})([^`]{1,500})\1|\{\{[^{}]{1,200}\}\}|(?<!\w)([*_])(?=[A-Za-z])(?=([^*_`]{1,80})\3(?!\w))/g;
/** Where a comment may start after the text of its line. */
const TRAILING_COMMENT = /\s(?:#|\/\/|<!--|%) ?(?=[a-z-]+: ?[a-z])/i;
const QUOTE_MARKS = /[ \t>]*/y;
const BULLET = /(?:[-*+•]|\(?\d{1,3}[.)]|#{1,6})[ \t]+/y;
const RULE = /^[-=~*_#+^ \t]*$/;
const SCISSORS = /^\S -+ >8 -+\s*$/;
const TRAILER =
  /^(?:[A-Z][a-z]*(?:-[A-Za-z]+)+|Fixes|Closes|Resolves|Refs?|Cc|CC|Link|Bug|See): |^\(cherry picked from /;
/** "fixup!", "feat(parser):", "net/ipv4:". */
const SUBJECT_PREFIX = /(?:(?:fixup|squash|amend)! )*(?:[a-z][\w./-]*(?:\([^)\n]*\))?!?(?=: ))?/y;

/** Text whose only markup is code in backticks, and emphasis that keeps its marks. */
export function writePlain(source: string, start: number, end: number, out: Writer): void {
  let position = start;
  for (const span of source.slice(start, end).matchAll(SPAN)) {
    if (span[3]) {
      out.emphasis(start + span.index, start + span.index + span[4].length + 2);
      continue;
    }
    out.text(position, start + span.index);
    position = start + span.index + span[0].length;
    out.placeholder(start + span.index, position);
    if (span[2]) out.code.push(span[2]);
  }
  out.text(position, end);
}

/** A block is the lines up to a blank one. */
export function plainReader(ahead: Lookahead, format: "text" | "commit"): Reader {
  const { source } = ahead;
  const commit = format === "commit";

  const blankLinesEnd = (lineEnd: number) => {
    const text = ahead.find(/\S/g, lineEnd);
    return text ? source.lastIndexOf("\n", text.start) + 1 : source.length;
  };

  const read = (blockStart: number, out: Writer, first: boolean) => {
    // Lines wait to be written together, because a code span may be wrapped.
    let waiting = blockStart;
    const writeUpTo = (end: number, resume: number) => {
      writePlain(source, waiting, end, out);
      waiting = resume;
    };
    for (let start = blockStart, next: number; start < source.length; start = next) {
      const end = ahead.lineEnd(start);
      const line = source.slice(start, end);
      next = Math.min(end + 1, source.length);
      const fence = line.startsWith("```") ? ahead.find(/\n```.*/g, end) : undefined;
      if (line.trim() === "" || fence || (commit && SCISSORS.test(line))) {
        writeUpTo(start, next);
        if (fence) out.code.push(source.slice(end, fence.start));
        return fence?.end ?? (line.trim() === "" ? blankLinesEnd(end) : source.length);
      }
      if ((commit && line.startsWith("#")) || readDirectives(line, { start, end }).length > 0) {
        writeUpTo(start, next);
        out.comment(start, end);
        continue;
      }
      const subject = commit && first && start === blockStart;
      const pasted = commit && /^(?: {4}|\t)/.test(line) && waiting === start && !out.last;
      if (pasted || RULE.test(line) || (commit && !subject && TRAILER.test(line))) {
        const isUnderlined = /^(?:===+|---+)\s*$/.test(line) && source.indexOf("\n", waiting) === start - 1;
        writeUpTo(start, next);
        if (isUnderlined) out.role = "heading";
        out.break();
        if (pasted) out.code.push(line);
        continue;
      }
      const textStart = ahead.skip(QUOTE_MARKS, start);
      const quoted = source.slice(start, textStart).includes(">");
      const itemStart = ahead.skip(subject ? SUBJECT_PREFIX : BULLET, textStart);
      if (itemStart > textStart || quoted !== out.quoted || textStart === end) {
        writeUpTo(start, itemStart);
        out.break();
        out.quoted = quoted;
        if (itemStart > textStart) out.role = source[textStart] === "#" ? "heading" : "item";
        if (subject && itemStart > textStart && source[itemStart] === ":") out.placeholder(textStart, itemStart);
      } else if (quoted) {
        writeUpTo(start, textStart);
        out.blank(start, textStart);
      }
      if (subject) out.role = "heading";
      else if (source[textStart] === "|") out.role = "cell";
      const comment = start + line.search(TRAILING_COMMENT);
      if (comment >= itemStart && readDirectives(source.slice(comment, end), { start, end }).length > 0) {
        writeUpTo(comment, end);
        out.comment(comment, end);
      }
      if (subject) {
        writeUpTo(end, next);
        return next;
      }
    }
    writeUpTo(source.length, source.length);
    return source.length;
  };
  return { key: format, read };
}
