import { merged, type Span } from "../text/span";
import { foreignSpans, isEnglishName, type LanguageDeclaration, type LanguageExtent } from "./languages";
import { characterSpan, firstIndex, type MappedText, mask, spanInBlock } from "./mapped-text";

/** A directive with the span of its comment. Markup that declares a language makes one too. */
export interface Directive extends Span {
  readonly action:
    | "disable"
    | "enable"
    | "disable-line"
    | "disable-next-line"
    | "words"
    | "words-in-line"
    | "words-in-next-line"
    | "foreign"
    | "english";
  readonly words: readonly string[];
  /** For a language; "onward" unless given. */
  readonly extent?: LanguageExtent;
}

const LINE_START = String.raw`^[^\p{L}\p{N}\n]{0,80}`;
const DIRECTIVE = new RegExp(
  String.raw`${LINE_START}(?:(?<tool>misprint|(?:c|code)?spell|spell-?checker|typos)::?[ \t]*(?<name>[a-z-]+)(?<rest>.*)|ltex:.*?\benabled=(?<enabled>true|false))`,
  "gimu",
);
const LANGUAGE_SWITCH = new RegExp(String.raw`${LINE_START}ltex:.*?\blanguage=([\w-]+)`, "gimu");
/** TeXstudio's, cspell's, Emacs's and Vim's. Each holds for the whole file. */
const FILE_LANGUAGE = new RegExp(
  String.raw`${LINE_START}(?:(?<=!\s?)tex\s+spellcheck\s*=|(?:cspell|spell-?checker)::?[ \t]*(?:locale?|language)\b:?|(?:(?<=-\*-\s?).{0,200}?)?(?:ispell-(?:local-)?dictionary|jinx-languages|local ispelldict):|vim?:.{0,200}?\b(?:spelllang|spl)=)[ \t]*"?(\p{L}[\p{L}\w,. -]*)`,
  "gimu",
);
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*(?:['’.-][\p{L}\p{M}\p{N}]+)*/gu;

const NAMES: Readonly<Partial<Record<Directive["action"], string>>> = {
  disable: "disable false off ignore-begin",
  enable: "enable true on ignore-end",
  "disable-line": "disable-line ignore-line",
  "disable-next-line": "disable-next disable-next-line ignore-next-line",
  words: "word words ignore ignoreword ignorewords ignore-word ignore-words",
};
const ACTIONS = new Map(
  Object.entries(NAMES).flatMap(([action, names]) =>
    names.split(" ").map((name) => [name, action as Directive["action"]] as const),
  ),
);

/** Our directives and other checkers'. Each starts a line of the comment, after nothing but punctuation. */
export function readDirectives(comment: string, span: Span): Directive[] {
  if (!/misprint:|spell|typos:|ltex:|jinx-|spl=/i.test(comment)) return [];
  const directives = [...comment.matchAll(DIRECTIVE)].flatMap(
    ({ groups: { tool = "", name, enabled, rest = "" } = {} }) => {
      const meaning = meaningOf(tool.toLowerCase(), (name ?? enabled).toLowerCase(), rest);
      return meaning ? [{ ...span, ...meaning }] : [];
    },
  );
  for (const [, name] of comment.matchAll(LANGUAGE_SWITCH)) directives.push(languageDirective(name, span, "onward"));
  for (const [, list] of comment.matchAll(FILE_LANGUAGE)) {
    const names = list.match(/\p{L}[\p{L}\w.-]*/gu) ?? [];
    directives.push(languageDirective(names.find(isEnglishName) ?? list, span, "document"));
  }
  return directives;
}

function meaningOf(tool: string, name: string, rest: string): Pick<Directive, "action" | "words"> | undefined {
  const action = ACTIONS.get(name);
  // "Typos: on every page" is a sentence.
  if (!action || (/^o(?:n|ff)$/.test(name) && /^ \p{L}/u.test(rest))) return undefined;
  if (tool === "codespell" && (name === "ignore" || name === "ignore-next-line")) {
    const words = /^\s+([\w,' ]*)/.exec(rest)?.[1].match(WORD) ?? [];
    if (name === "ignore") return { action: words.length > 0 ? "words-in-line" : "disable-line", words };
    return { action: words.length > 0 ? "words-in-next-line" : "disable-next-line", words };
  }
  const words = (action === "words" && rest.match(WORD)) || [];
  return { action: tool === "typos" && name === "ignore" && words.length === 0 ? "disable-line" : action, words };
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
