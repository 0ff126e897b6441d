// The markup inside a comment's paragraph. Writers mix the conventions, so all are read in every language.

import { decodeHTMLStrict } from "entities/decode";
import type { Span } from "../../text/span";
import { firstIndex } from "../mapped-text";
import type { Writer } from "../writer";

const BRACES = String.raw`\{(?:[^{}]|\{[^{}]{0,200}\}){0,500}\}`;
/** Where a token may start, after nothing but opening punctuation. */
const START = `(?<![^\\s("'“‘[/—>*])`;
/** A character, or a whole code span. */
const EMPHASISED = String.raw`(?:[^*_\x60]|\x60[^\x60]{1,80}\x60)`;

/** The first that matches wins. A group that ends in "Text" is prose, and the rest of its match is markup. */
const KINDS = {
  address: /<[a-z]{2,10}:\/\/[^\s<>]{1,500}>/.source,
  link: /!?\[(?<linkText>[^[\]]{0,200} [^[\]]{0,200}|[A-Za-z][a-z]+(?=\]\())\](?:\([^\s()]{0,300}(?:\([^\s()]{0,80}\))?\)|\[[^[\]]{0,200}\])/
    .source,
  rstLink: /`(?<rstText>[^`<]{1,200}?)\s*(?:<[^`>]{1,300}>)?`__?(?!\w)/.source,
  code: /(?:(?::[\w.-]{1,30}){1,3}:)?(?<ticks>`{1,3})(?:[^`]{1,500}?\k<ticks>(?!`))|`[^`'\s]{1,80}'/.source,
  element: /<(?<element>c|code|tt|var|kbd|samp|pre|sub|sup)\b[^<>]{0,200}>.{0,500}?<\/\k<element>>/.source,
  styled: /\\(?:emph|strong|bold|dQuote|sQuote|href\{[^{}]{0,300}\})\{(?<styledText>[^{}]{1,300})\}/.source,
  command: String.raw`\\[A-Za-z]+(?:\[[^\]]{0,80}\])?(?:${BRACES})+|\{@(?:[^{}]|${BRACES}){1,500}\}`,
  doxygen: /[\\@](?:[acp]|ref|link|cite) +[\w:.#*&>()-]*[\w)]|[\\@]f\$.{1,300}?[\\@]f\$/.source,
  style:
    /[\\@](?:b|e|em|endlink) |<\/?(?:a|b|i|u|em|strong|span|cite|small|see(?=[^<>]{0,300}(?<!\/)>))(?: [^<>]{0,300})?>/
      .source,
  boundary:
    /<\/?(?:p|br|hr|li|[uod]l|d[dt]|h\d|div|table|t[rdh]|t(?:head|body)|caption|blockquote|summary|remarks|(?:type)?param|returns|value|exception|example|para|list|listheader|item|term|description|note|inheritdoc)(?: [^<>]{0,300})?\/?>|\s\|\s/
      .source,
  tag: /<[a-z]+ [^<>]{0,300}\/>/.source,
  entity: /&#?\w{1,30};/.source,
  math: /\$(?![\s\d])[^$]{1,200}(?<!\s)\$(?![\w{(])/.source,
  emphasis: String.raw`${START}(?<stars>\*{1,2}|_{1,2})(?<emphasisText>(?=[A-Za-z[\x60])${EMPHASISED}{1,200}(?<!\s))\k<stars>(?![\w*])`,
  quotedName: String.raw`${START}(?<quote>["'+|])[^\s"']{1,80}\k<quote>(?!\w)`,
  // A call or an index with what its brackets hold, or a name in brackets, as rustdoc, KDoc and Go link to it.
  bracketed: String.raw`(?<![\w$.])(?:[\w$.:#]{1,80}!?(?!\(e?s\))(?:\((?:[^()]|\([^()]{0,80}\)){0,80}\)|\[[^[\]]{0,80}\]|<(?!/|(?:[abcip]|br|em|code|see|tt)\b)[^<>]{1,80}>))+|\[[^\s[\]]{1,120}\](?:\([^\s()]{0,300}\)|\[[^\s[\]]{0,120}\])?|${BRACES}`,
  name: String.raw`(?<![\w$%@#&*<~^\\-])(?:[$%@#&*<~^\\]+|--?(?=[A-Za-z]))?[A-Za-z_\d][\w$]*(?:(?:[.#*^+=>|\\]+|::?|->|<[<=])[\w$]+)*[*>]?`,
};
const INLINE = new RegExp(
  Object.entries(KINDS)
    .map(([kind, pattern]) => `(?<${kind}Kind>${pattern})`)
    .join("|"),
  "dg",
);
/** Words, numbers and abbreviations such as "e.g", as against identifiers. "end.Next" is a name in a comment. */
const ORDINARY = /^(?:[A-Za-z][a-z]*|[A-Z]+s?|\d+(?:[.:]\d+)*(?:st|nd|rd|th|s)?|(?:[A-Za-z]\.)+[A-Za-z])$/;
const LETTER = /[\p{L}\p{M}]/u;

/** Writes the lines of one paragraph. No fix may touch what stands between them. */
export function writeInline(source: string, lines: readonly Span[], out: Writer): void {
  new InlineWriter(source, lines, out).write();
}

class InlineWriter {
  /** The lines, joined by single spaces. */
  private readonly text: string;
  /** Where each line starts in `text`. */
  private readonly starts: number[] = [];

  constructor(
    source: string,
    private readonly lines: readonly Span[],
    private readonly out: Writer,
  ) {
    let length = 0;
    for (const { start, end } of lines) {
      this.starts.push(length);
      length += end - start + 1;
    }
    this.text = lines.map(({ start, end }) => source.slice(start, end)).join(" ");
  }

  write(from = 0, to = this.text.length): void {
    const { out, text } = this;
    let position = from;
    for (const match of text.slice(from, to).matchAll(INLINE)) {
      const { groups = {}, 0: found } = match;
      const [start, end] = [from + match.index, from + match.index + found.length];
      const isPartOfWord = LETTER.test(text.charAt(start - 1) + text.charAt(end));
      if (groups.nameKind && (ORDINARY.test(found) || isPartOfWord)) continue;
      this.plain(position, start);
      position = end;
      const [sourceStart, sourceEnd] = [this.inSource(start), this.inSource(end)];
      const { linkText, rstText, styledText, emphasisText } = match.indices?.groups ?? {};
      const inner = linkText ?? rstText ?? styledText ?? emphasisText;
      if (inner && groups.stars !== "__") {
        this.write(from + inner[0], from + inner[1]);
        if (styledText || emphasisText) out.emphasis(sourceStart, sourceEnd);
        out.closer(sourceEnd);
      } else if (groups.boundaryKind) this.endParagraph();
      else if (groups.styleKind) {
        if (found.startsWith("</")) out.closer(sourceEnd);
      } else if (groups.entityKind && decodeHTMLStrict(found) !== found) {
        out.symbol(decodeHTMLStrict(found), sourceStart, sourceEnd);
      } else {
        if (groups.codeKind || groups.elementKind) out.code.push(found);
        out.placeholder(sourceStart, sourceEnd);
      }
    }
    this.plain(position, to);
  }

  private endParagraph(): void {
    const { role, adaptEdits } = this.out;
    this.out.break();
    Object.assign(this.out, { role, adaptEdits });
  }

  private lineAt(offset: number): number {
    return firstIndex(this.starts.length, (index) => this.starts[index] > offset) - 1;
  }

  private inSource(offset: number): number {
    const index = this.lineAt(offset);
    return this.lines[index].start + offset - this.starts[index];
  }

  private plain(from: number, to: number): void {
    const { lines, starts, out } = this;
    for (let index = this.lineAt(from); index < lines.length && starts[index] < to; index++) {
      const { start, end } = lines[index];
      const shift = start - starts[index];
      out.text(Math.max(start, from + shift), Math.min(end, to + shift));
      if (to + shift > end) out.space(end, lines[index + 1].start);
    }
  }
}
