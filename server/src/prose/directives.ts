import { merged, type Span } from "../text/span";
import { type DirectiveMeaning, HINT, LINE_START, meaningsIn } from "./directive-syntax";
import { foreignSpans, isEnglishName, type LanguageDeclaration, type LanguageExtent } from "./languages";
import { characterSpan, firstIndex, type MappedText, mask, spanInBlock } from "./mapped-text";

/** A directive with the span of its comment. Markup that declares a language makes one too. */
export interface Directive extends Span, DirectiveMeaning {
  /** For a language; "onward" unless given. */
  readonly extent?: LanguageExtent;
}

/** In UTF-16 units: a longer line is data. */
const LONGEST_LINE = 5_000;
const LANGUAGE_SWITCH = new RegExp(String.raw`${LINE_START}ltex:.*?\blanguage=([\w-]+)`, "gimu");
/** TeXstudio's, cspell's, Emacs's and Vim's. Each holds for the whole file. */
const FILE_LANGUAGE = new RegExp(
  String.raw`${LINE_START}(?:(?<=!\s?)tex\s+spellcheck\s*=|(?:cspell|spell-?checker)::?[ \t]*(?:locale?|language)\b:?|(?:(?<=-\*-\s?).{0,200}?)?(?:ispell-(?:local-)?dictionary|jinx-languages|local ispelldict):|vim?:.{0,200}?\b(?:spelllang|spl)=)[ \t]*"?(\p{L}[\p{L}\w,. -]*)`,
  "gimu",
);

/** The directives that start a line of the text, after nothing but punctuation. Such a line is no prose. */
export function readDirectives(text: string, span: Span): Directive[] {
  return [...meaningsIn(text, "atLineStart").map((meaning) => ({ ...span, ...meaning })), ...languagesIn(text, span)];
}

/** All directives of a comment, also those that follow other text in their line. */
export function directivesInComment(comment: string, span: Span): Directive[] {
  return [
    ...meaningsIn(comment, "anywhere").map((meaning) => ({ ...span, ...meaning })),
    ...languagesIn(comment, span),
  ];
}

/** The directives of a source whose comments no reader has found. One in a code span is only an example. */
export function directivesInLines(source: string): Directive[] {
  const directives: Directive[] = [];
  let line: Span = { start: 0, end: -1 };
  for (const { index } of source.matchAll(new RegExp(HINT, "gi"))) {
    if (index <= line.end) continue;
    line = lineAround(source, { start: index, end: index });
    if (line.end - line.start > LONGEST_LINE) continue;
    directives.push(...directivesInComment(source.slice(line.start, line.end).replace(/`[^`]*`/g, ""), line));
  }
  return directives;
}

function languagesIn(comment: string, span: Span): Directive[] {
  if (!/spell|ltex:|jinx-|spl=/i.test(comment)) return [];
  const directives: Directive[] = [];
  for (const [, name] of comment.matchAll(LANGUAGE_SWITCH)) directives.push(languageDirective(name, span, "onward"));
  for (const [, list] of comment.matchAll(FILE_LANGUAGE)) {
    const names = list.match(/\p{L}[\p{L}\w.-]*/gu) ?? [];
    directives.push(languageDirective(names.find(isEnglishName) ?? list, span, "document"));
  }
  return directives;
}

export function languageDirective(name: string, span: Span, extent: LanguageExtent): Directive {
  return { ...span, action: isEnglishName(name) ? "english" : "foreign", words: [], extent };
}

/** The stretches of source that the directives turn off or give another language, in order and apart from each other. */
export function disabledSpans(source: string, directives: readonly Directive[]): Span[] {
  const spans: Span[] = [];
  const languages: LanguageDeclaration[] = [];
  const wordsInLines = new Map<Span, Set<string>>();
  const passOver = (line: Span, words: readonly string[]) => {
    if (words.length === 0) spans.push(line);
    for (const word of words)
      wordsInLines.set(line, (wordsInLines.get(line) ?? new Set<string>()).add(word.toLowerCase()));
  };
  let disabledFrom: number | undefined;
  // Directives in one line share these, so that it is searched once.
  let line: Span = { start: -1, end: -1 };
  let next = { after: Infinity, line };
  for (const { action, start, end, words, extent = "onward" } of directives) {
    if (action === "foreign" || action === "english")
      languages.push({ start, end, extent, english: action === "english" });
    else if (action === "disable") disabledFrom ??= start;
    else if (action === "enable" && disabledFrom !== undefined) {
      spans.push({ start: disabledFrom, end });
      disabledFrom = undefined;
    } else if (action === "disable-line" || action === "words-in-line") {
      if (start < line.start || end > line.end) line = lineAround(source, { start, end });
      passOver(line, words);
    } else if (action === "disable-next-line" || action === "words-in-next-line") {
      if (end < next.after || end > next.line.start) next = { after: end, line: lineAfter(source, end) };
      passOver(next.line, words);
    }
  }
  for (const [line, words] of wordsInLines) for (const word of findWords(source, line, words)) spans.push(word);
  if (disabledFrom !== undefined) spans.push({ start: disabledFrom, end: source.length });
  for (const span of foreignSpans(languages, source.length)) spans.push(span);
  return merged(spans);
}

function lineAround(source: string, { start, end }: Span): Span {
  const lineEnd = source.indexOf("\n", end);
  return { start: source.lastIndexOf("\n", start) + 1, end: lineEnd < 0 ? source.length : lineEnd };
}

/** Formatters put a blank line after a comment, so the next line is the next one with text. */
function lineAfter(source: string, offset: number): Span {
  const nextLine = /.*\s*(.*)/dy;
  nextLine.lastIndex = offset;
  const [start, end] = nextLine.exec(source)?.indices?.[1] ?? [offset, offset];
  return { start, end };
}

function findWords(source: string, { start: from, end: to }: Span, wanted: ReadonlySet<string>): Span[] {
  const spans: Span[] = [];
  for (const { 0: word, index } of source.slice(from, to).matchAll(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu)) {
    if (wanted.has(word.toLowerCase())) spans.push({ start: from + index, end: from + index + word.length });
  }
  return spans;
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
