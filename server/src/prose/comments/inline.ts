import { decodeHTMLStrict } from "entities/decode";
import type { Span } from "../../text/span";
import { JoinedLines } from "../joined-lines";
import type { Writer } from "../writer";
import { INLINE } from "./inline-syntax";

/** What the pattern for names matches although it is no identifier: words, numbers, and abbreviations such as "e.g". */
const ORDINARY = /^(?:[A-Za-z][a-z]*|[A-Z]+s?|\d+(?:[.:]\d+)*(?:st|nd|rd|th|s)?|(?:[A-Za-z]\.)+[A-Za-z])$/;
/** The first word of "Creat opens a file", by the verb that follows it. */
const SUBJECT = /^\w+(?= (?!as |this |its )[a-z]+s\b|:| - )/;
/** Brackets may hold the label of a link, and straight quotes a string that the code holds too. */
const LABEL_OR_STRING = /\[[^[\]]{1,200}\](?![([])|(?<=\])\[[^[\]]{1,200}\]|"[^"]{1,300}"/g;
const LETTER = /[\p{L}\p{M}]/u;

/**
 * Writes the lines of one paragraph. No fix may touch what stands between them. `subjects` are the names in the code that
 * the comment describes.
 */
export function writeInline(source: string, lines: readonly Span[], out: Writer, subjects?: ReadonlySet<string>): void {
  new InlineWriter(source, lines, out).writeAll(subjects);
}

class InlineWriter {
  /** The lines, joined by single spaces; after a hyphen, by a line break. */
  private readonly text: string;
  private readonly joined: JoinedLines;

  constructor(
    source: string,
    lines: readonly Span[],
    private readonly out: Writer,
  ) {
    this.joined = new JoinedLines(source, lines, "\n");
    this.text = this.joined.text.replace(/(?<![A-Za-z]-)\n/g, " ");
  }

  writeAll(subjects?: ReadonlySet<string>): void {
    const { out, text } = this;
    const first = SUBJECT.exec(text)?.[0] ?? "";
    const from = subjects?.has(first) ? first.length : 0;
    if (from > 0) out.placeholder(this.joined.place(0), this.joined.place(from));
    this.write(from, text.length);
    for (const { 0: found, index } of text.matchAll(LABEL_OR_STRING)) {
      out.guess(this.joined.place(index), this.joined.place(index + found.length));
    }
  }

  private write(from: number, to: number): void {
    const { out, text } = this;
    let position = from;
    for (const match of text.slice(from, to).matchAll(INLINE)) {
      const { groups = {}, 0: found } = match;
      const [start, end] = [from + match.index, from + match.index + found.length];
      const isPartOfWord = LETTER.test(text.charAt(start - 1) + text.charAt(end));
      // In "`a`-separated" the hyphen starts no option.
      const endsCompound = start === position && start > from && /^-[a-z]+$/.test(found);
      if (groups.nameKind && (ORDINARY.test(found) || isPartOfWord || endsCompound)) continue;
      this.plain(position, start);
      position = end;
      const [sourceStart, sourceEnd] = [this.joined.place(start), this.joined.place(end)];
      const { linkText, rstText, styledText, emphasisText } = match.indices?.groups ?? {};
      const inner = linkText ?? rstText ?? styledText ?? emphasisText;
      if (inner && groups.stars !== "__") {
        this.write(from + inner[0], from + inner[1]);
        if (styledText || emphasisText) out.emphasis(sourceStart, sourceEnd);
        // Without a target of its own, the text of a link is the name of one.
        if (/\[\]$|[^>]`__?$/.test(found)) out.guess(sourceStart, sourceEnd);
        out.closer(sourceEnd);
      } else if (groups.boundaryKind) this.endParagraph();
      else if (groups.apostropheKind) out.symbol("'", sourceStart, sourceEnd);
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

  private plain(from: number, to: number): void {
    const { out } = this;
    const { lines, starts } = this.joined;
    for (let index = this.joined.lineAt(from); index < lines.length && starts[index] < to; index++) {
      const { start, end } = lines[index];
      const shift = start - starts[index];
      out.text(Math.max(start, from + shift), Math.min(end, to + shift));
      if (to + shift > end) out.space(end, lines[index + 1].start);
    }
  }
}
