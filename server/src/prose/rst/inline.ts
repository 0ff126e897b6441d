import type { Span } from "../../text/span";
import { Lookahead } from "../lookahead";
import { firstIndex } from "../mapped-text";
import type { Writer } from "../writer";
import type { RstLine } from "./lines";
import { normalName } from "./references";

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
  // Docutils wants a break after it too, but "``name``s" is a common slip, and still code.
  "``": /(?<!\s)``(?!`)/g,
  "**": closer(String.raw`\*\*`),
  "*": closer(String.raw`\*`),
  "|": closer(String.raw`\|_{0,2}`),
};
const IN_PLAIN_TEXT = new RegExp(
  String.raw`\\\W|\n|\x60\x60[^\x60]{1,200}\x60\x60|(?:${ROLE})?(?<!\x60)\x60[^\x60]{1,200}(?<!\s)\x60_{0,2}|\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}`,
  "g",
);

/** Roles whose content is words that the writer sets apart. */
const EMPHASIS_ROLES = /^(?:emphasis|strong|dfn|title-reference|title|t|guilabel)$/;
/** Roles that show the name of an object or of a key, also where they have a title. */
const CODE_ROLES =
  /^(?:(?:py|c|cpp|js|rst):.*|func|meth|class|mod|attr|data|const|exc|obj|code|literal|samp|file|kbd|command|program|option|envvar|regexp)$/;

/** Writes the lines of one paragraph. Offsets count in `text`, because a cell's lines lie apart in the source. */
export class RstInlines {
  /** The source of the text that a reference depends on. */
  readonly names: Span[] = [];
  private readonly text: string;
  private readonly starts: number[] = [];

  constructor(
    private readonly source: string,
    private readonly lines: readonly RstLine[],
    private readonly referred: ReadonlySet<string>,
    private readonly out: Writer,
  ) {
    this.text = lines.map((line) => line.text).join("\n");
    let start = 0;
    for (const line of lines) {
      this.starts.push(start);
      start += line.text.length + 1;
    }
  }

  write(): void {
    const { text } = this;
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
    if (role === "math") this.placeholder(whole);
    else if (CODE_ROLES.test(role)) this.code(whole, inner);
    else if (EMPHASIS_ROLES.test(role) && !content.includes("&")) this.emphasis(whole, inner);
    else if (role && title) this.words(whole, title, false);
    else if (role === "term") {
      this.out.guess(inner.start, inner.end);
      this.words(whole, inner, true);
    } else if (/(?:^|:)(?:ref|numref|doc|download)$/.test(role)) this.placeholder(whole);
    else this.code(whole, inner);
  }

  private link(whole: Span, inner: Span, named: boolean): void {
    const title = this.titleOf(inner);
    const content = this.slice(inner);
    if (title) {
      this.words(whole, title, named && this.referred.has(normalName(this.slice(title))));
    } else if (content[0] === "<") this.placeholder(whole);
    // A reference of one word is nearly always the name of a project or a person.
    else if (named && !/\s/.test(content)) this.placeholder(whole);
    else {
      this.out.guess(inner.start, inner.end);
      this.words(whole, inner, named);
    }
  }

  /** The text before the target in "text <target>". */
  private titleOf(inner: Span): Span | undefined {
    const content = this.slice(inner);
    const length = content.endsWith(">") ? content.slice(0, Math.max(0, content.lastIndexOf("<"))).trimEnd().length : 0;
    return length > 0 ? { start: inner.start, end: inner.start + length } : undefined;
  }

  /** The mark of a footnote prints no word. That of a citation may be a part of the sentence. */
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
    if (isName) this.names.push({ start: this.place(inner.start), end: this.place(inner.end) });
  }

  private code(whole: Span, inner: Span): void {
    this.out.code.push(this.slice(inner));
    this.placeholder(whole);
  }

  private placeholder({ start, end }: Span): void {
    this.out.placeholder(this.place(start), this.place(end));
  }

  /** Text whose only markup is escapes, line breaks, Jinja's tags and, where markup is nested in vain, literals and roles. */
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
    return this.text.slice(start, end);
  }

  /** Where an offset of `text` stands in the source. */
  private place(offset: number): number {
    const { starts } = this;
    const index = firstIndex(starts.length, (index) => starts[index] > offset) - 1;
    return this.lines[index].start + offset - starts[index];
  }
}
