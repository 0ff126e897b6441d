import type { Span } from "../text/span";
import { characterSpan, firstIndex, type MappedText, mask, spanInBlock } from "./mapped-text";

/** A directive with the span of its comment. */
export interface Directive extends Span {
  readonly action: "disable" | "enable" | "disable-line" | "disable-next-line" | "words" | "foreign" | "english";
  readonly words: readonly string[];
}

const DIRECTIVE =
  /^[^\p{L}\p{N}\n]{0,80}(?:(?:misprint|cspell|spell-?checker)::?[ \t]*(?<name>[a-z-]+)(?<rest>.*)|ltex:.*?\benabled=(?<enabled>true|false))/gimu;

const ACTIONS = new Map<string, Directive["action"]>([
  ["disable", "disable"],
  ["false", "disable"],
  ["enable", "enable"],
  ["true", "enable"],
  ["disable-line", "disable-line"],
  ["disable-next", "disable-next-line"],
  ["disable-next-line", "disable-next-line"],
  ["word", "words"],
  ["words", "words"],
  ["ignore", "words"],
]);

/** Our directives, cspell's and LTeX's. Each starts a line of the comment, after nothing but punctuation. */
export function readDirectives(comment: string, span: Span): Directive[] {
  if (!comment.includes(":")) return [];
  return [...comment.matchAll(DIRECTIVE)].flatMap(({ groups: { name, enabled, rest = "" } = {} }) => {
    const action = ACTIONS.get((name ?? enabled).toLowerCase());
    const words = action === "words" && rest.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*(?:['’.-][\p{L}\p{M}\p{N}]+)*/gu);
    return action ? [{ ...span, action, words: words || [] }] : [];
  });
}

/** The stretches of source that the directives turn off or give another language, in order and apart from each other. */
export function disabledSpans(source: string, directives: readonly Directive[]): Span[] {
  const spans: Span[] = [];
  // Formatters put a blank line after a comment, so the next line is the next one with text.
  const nextLine = /.*\s*(.*)/dy;
  let disabledFrom: number | undefined;
  let foreignFrom: number | undefined;
  for (const { action, start, end } of directives) {
    const last = spans.at(-1);
    if (action === "disable") disabledFrom ??= start;
    else if (action === "foreign") foreignFrom ??= start;
    else if (action === "english" && foreignFrom !== undefined) {
      spans.push({ start: foreignFrom, end });
      foreignFrom = undefined;
    } else if (action === "enable" && disabledFrom !== undefined) {
      spans.push({ start: disabledFrom, end });
      disabledFrom = undefined;
    } else if (action === "disable-line" && (!last || last.end < start)) {
      const lineEnd = source.indexOf("\n", end);
      spans.push({ start: source.lastIndexOf("\n", start) + 1, end: lineEnd < 0 ? source.length : lineEnd });
    } else if (action === "disable-next-line") {
      nextLine.lastIndex = end;
      const line = nextLine.exec(source)?.indices?.[1];
      if (line) spans.push({ start: line[0], end: line[1] });
    }
  }
  for (const start of [disabledFrom, foreignFrom]) if (start !== undefined) spans.push({ start, end: source.length });

  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || last.end < span.start) merged.push(span);
    else merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
  }
  return merged;
}

/** The text of a block at `offset`, with a placeholder for each disabled stretch; undefined if that is all of it. */
export function withoutDisabled(mapped: MappedText, offset: number, disabled: readonly Span[]): MappedText | undefined {
  const { text } = mapped;
  const whole = spanInBlock(mapped, { start: 0, end: text.length });
  const textOffset = (source: number) =>
    firstIndex(text.length, (index) => characterSpan(mapped, index).start + offset >= source);
  const spans: Span[] = [];
  let index = firstIndex(disabled.length, (index) => disabled[index].end > whole.start + offset);
  for (; index < disabled.length && disabled[index].start < whole.end + offset; index++) {
    let start = textOffset(disabled[index].start);
    let end = textOffset(disabled[index].end);
    if (text[start] === " ") start++;
    if (text[end - 1] === " ") end--;
    if (end - start === text.length) return undefined;
    if (start < end) spans.push({ start, end });
  }
  return mask(mapped, spans);
}
