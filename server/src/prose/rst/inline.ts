import type { Span } from "../../text/span";
import { JoinedLines } from "../joined-lines";
import { Lookahead } from "../lookahead";
import { isSentenceLike } from "../sentence-like";
import type { Writer } from "../writer";
import type { RstLine } from "./lines";
import { normalName } from "./references";
import { kindOfRole } from "./roles";
import { wordsDirective } from "./spelling-words";

const BEFORE = String.raw`(?<![^\s\-:/'"<([{\u00a1\u00ab\u00bf\u2010-\u201f\u3000-\u303f\uff00-\uff65])`;
const AFTER = String.raw`(?![^\s\-.,:;!?\\/'")\]}>\u00bb\u2010-\u2026\u3000-\u303f\uff00-\uff65])`;
const ROLE = String.raw`:[\w.+-]{1,40}(?::[\w.+-]{1,40}){0,3}:`;
const LETTER = String.raw`[A-Za-z\d\u00c0-\u1fff]`;
const OPENER = new RegExp(
  String.raw`\\[^]|(?<role>${ROLE})\x60(?=\S)|\x60\x60(?=[^\s\x60])|${BEFORE}(?:(?:\x60\x60|\*\*|\*(?!\*)|_?\x60|\|)(?=\S)|` +
    String.raw`(?<note>\[(?:[#*]|#?[\w.-]{1,80})\]_${AFTER})|(?<name>${LETTER}{1,60}(?:[-_.+]${LETTER}{1,60}){0,9}__?${AFTER}))`,
  "g",
);
const closer = (mark: string) => new RegExp(String.raw`(?<![\s\\])${mark}${AFTER}`, "g");
const BACKQUOTE = closer(`\x60(?:__?|${ROLE})?`);
const CLOSERS: Record<string, RegExp> = {
  // Docutils wants a space or punctuation after it too, but "``name``s" is a common mistake, and still means code.
  "``": /(?<!\s)``(?!`)/g,
  "**": closer(String.raw`\*\*`),
  "*": closer(String.raw`\*`),
  "|": closer(String.raw`\|_{0,2}`),
};
const IN_PLAIN_TEXT = new RegExp(
  String.raw`\\\W|\n|\x60\x60[^\x60]{1,200}\x60\x60|(?:${ROLE})?(?<!\x60)\x60[^\x60]{1,200}(?<!\s)\x60_{0,2}|\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}`,
  "g",
);

/** The start of a paragraph, with a word in the place of each literal and role, and without the marks of emphasis. */
export function withoutMarkup(lines: readonly RstLine[]): string {
  const text = lines
    .slice(0, 8)
    .map((line) => line.text.slice(0, 400))
    .join(" ");
  return text.replace(/``[^`]+``|(?::[\w:-]+:)?`[^`]+`_{0,2}/g, "It").replace(/\*(?! )|(?<=\S)\*/g, "");
}

/** Writes the lines of one paragraph. Offsets count in the joined lines, because a cell's lines lie apart in the source. */
export class RstInlines {
  /** The spans of source whose words are also a name, such as a reference by title. No fix may change them. */
  readonly names: Span[] = [];
  private readonly joined: JoinedLines;

  constructor(
    private readonly source: string,
    lines: readonly RstLine[],
    private readonly referred: ReadonlySet<string>,
    private readonly out: Writer,
  ) {
    this.joined = new JoinedLines(source, lines, "\n");
  }

  write(): void {
    const { text } = this.joined;
    const ahead = new Lookahead(text);
    let done = 0;
    for (let from = 0, token = ahead.match(OPENER, 0); token; token = ahead.match(OPENER, from)) {
      const { 0: mark, index: start, groups: { role, note, name } = {} } = token;
      from = start + mark.length;
      if (mark[0] === "\\") continue;
      const quotedMark = /^(?:\(\)|\[\]|\{\}|<>|""|'')$/.test(text.charAt(start - 1) + text.charAt(from));
      const close = note || name ? { start: from, end: from } : ahead.find(CLOSERS[mark] ?? BACKQUOTE, from + 1);
      if (!close || (quotedMark && mark !== "``")) continue;
      this.plain(done, start);
      const whole = { start, end: close.end };
      const inner = { start: from, end: close.start };
      const suffix = text.slice(close.start + 1, close.end);
      if (note) this.note(whole);
      else if (name) this.placeholder(whole);
      else if (mark === "``") this.code(whole, inner);
      else if (mark === "|") this.placeholder(whole);
      else if (mark[0] === "*") this.emphasis(whole, inner);
      else if (mark === "_`") this.words(whole, inner, true);
      else if (suffix[0] === "_") this.link(whole, inner, suffix === "_");
      else this.role((role ?? suffix).slice(1, -1).toLowerCase(), whole, inner);
      done = from = close.end;
    }
    this.plain(done, text.length);
  }

  private role(role: string, whole: Span, inner: Span): void {
    const content = this.slice(inner);
    const title = this.titleOf(inner);
    const kind = kindOfRole(role);
    if (role === "spelling:word") this.out.directives.push(wordsDirective([content]));
    if (kind === "math" || (kind === "link" && !title)) this.placeholder(whole);
    // In the label of a button or a menu, an ampersand marks the shortcut key and may split a word.
    else if (kind === "code" || (kind !== "link" && content.includes("&"))) this.code(whole, inner);
    else if (kind === "emphasis") this.emphasis(whole, inner);
    else if (kind !== "unknown") this.words(whole, title ?? inner, !title);
    // Without a space before it, the bracket belongs to a type, as in "vector<int>".
    else if (title ? /\s</.test(content) : isSentenceLike(content)) {
      this.guess(whole);
      this.words(whole, title ?? inner, false);
    } else this.code(whole, inner);
  }

  private link(whole: Span, inner: Span, named: boolean): void {
    const title = this.titleOf(inner);
    const content = this.slice(inner);
    if (title) this.words(whole, title, named && this.referred.has(normalName(this.slice(title))));
    // A reference of one word is nearly always the name of a project or a person.
    else if (content[0] === "<" || (named && !/\s/.test(content))) this.placeholder(whole);
    else this.words(whole, inner, named);
  }

  /** The text before the target in "text <target>". */
  private titleOf(inner: Span): Span | undefined {
    const content = this.slice(inner);
    const length = content.endsWith(">") ? content.slice(0, Math.max(0, content.lastIndexOf("<"))).trimEnd().length : 0;
    return length > 0 ? { start: inner.start, end: inner.start + length } : undefined;
  }

  /** A footnote's mark is left out of the sentence. A citation's mark may stand for a noun, so it is a placeholder. */
  private note(whole: Span): void {
    if (/^\[(?:[#*]|\d+\])/.test(this.slice(whole))) this.out.space(this.place(whole.start), this.place(whole.end));
    else this.placeholder(whole);
  }

  private emphasis(whole: Span, inner: Span): void {
    this.words(whole, inner, false);
    this.out.emphasis(this.place(whole.start), this.place(whole.end));
  }

  private words(whole: Span, inner: Span, isName: boolean): void {
    this.plain(inner.start, inner.end);
    this.out.closer(this.place(whole.end));
    if (!isName) return;
    this.guess(inner);
    this.names.push({ start: this.place(inner.start), end: this.place(inner.end) });
  }

  private guess({ start, end }: Span): void {
    this.out.guess(this.place(start), this.place(end));
  }

  private code(whole: Span, inner: Span): void {
    this.out.code.push(this.slice(inner));
    this.placeholder(whole);
  }

  private placeholder({ start, end }: Span): void {
    this.out.placeholder(this.place(start), this.place(end));
  }

  /**
   * Writes text with its escapes, line breaks and Jinja's tags. Markup cannot be nested in this format, but writers put
   * literals and roles into emphasis all the same, so those are passed over here too.
   */
  private plain(start: number, end: number): void {
    const { out } = this;
    let done = start;
    for (const { 0: token, index } of this.slice({ start, end }).matchAll(IN_PLAIN_TEXT)) {
      const [from, to] = [this.place(start + index), this.place(start + index + token.length)];
      out.text(this.place(done), from);
      done = start + index + token.length;
      if (/^[`:{]/.test(token)) out.placeholder(from, to);
      else if (token !== "\n") {
        if (/\S/.test(token[1])) out.symbol(token[1], from, to);
      } else if (/\S/.test(this.source.slice(from, to))) out.space(from, from);
      else out.blank(from, to);
    }
    out.text(this.place(done), this.place(end));
  }

  private slice({ start, end }: Span): string {
    return this.joined.text.slice(start, end);
  }

  private place(offset: number): number {
    return this.joined.place(offset);
  }
}
