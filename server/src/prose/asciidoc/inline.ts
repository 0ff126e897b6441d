import type { Span } from "../../text/span";
import { inTurn, keepMarks } from "../adapters/marks";
import { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import { isSentenceLike } from "../sentence-like";
import { writeEntity } from "../values";
import type { Writer } from "../writer";
import { type AsciidocAttribute, attributesOf, PROSE_ATTRIBUTES } from "./attributes";
import { keepList } from "./edits";
import { BRACKETS, CLOSERS, codeEndInAsciidoctor, MACRO_END, TOKEN } from "./inline-syntax";

/** How deeply marks may be nested. Deeper ones are read as text. */
const DEEPEST = 12;

/** Writes a paragraph with its inline markup. */
export function writeParagraph(
  source: string,
  span: Span,
  role: ParagraphRole,
  out: Writer,
  adapt?: EditAdapter,
): void {
  new AsciidocInlines(source, out).paragraph(span, role, adapt);
}

/** Writes the values that readers see, such as titles. With `positional`, the first value is prose too, as an image's is. */
export function writeValues(
  source: string,
  attributes: readonly AsciidocAttribute[],
  out: Writer,
  positional?: "0",
): void {
  new AsciidocInlines(source, out).values(attributes, positional);
}

class AsciidocInlines {
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly out: Writer,
  ) {}

  paragraph({ start, end }: Span, role: ParagraphRole, adapt?: EditAdapter): void {
    const { out } = this;
    const endParagraph = () => {
      out.role = role;
      out.adaptEdits = adapt ? inTurn(keepMarks, adapt) : keepMarks;
      out.break();
    };
    out.aside(() => {
      this.write(start, end, endParagraph);
      endParagraph();
    });
  }

  values(attributes: readonly AsciidocAttribute[], positional?: string): void {
    for (const one of attributes)
      if (one.name === positional || PROSE_ATTRIBUTES.test(one.name)) this.paragraph(one, "caption", keepList);
  }

  private write(offset: number, limit: number, endParagraph?: () => void): void {
    const { source, out } = this;
    const ahead = new Lookahead(source.slice(offset, limit));
    let done = offset;
    const first = ++this.depth > DEEPEST ? null : ahead.match(TOKEN, 0);
    for (let token = first, from = 0; token; token = ahead.match(TOKEN, from)) {
      const { 0: mark, index, groups = {} } = token;
      from = index + mark.length;
      const opener = groups.pair?.replace(/^\[.*\]/, "") ?? groups.quote;
      const pattern = groups.macro ? MACRO_END : CLOSERS.get(opener ?? "");
      // Only a footnote holds other macros.
      const close = mark.startsWith("footnote")
        ? ahead.closer(BRACKETS, from - 1)
        : pattern
          ? ahead.find(pattern, groups.macro ? from : from + 1)
          : null;
      if (close === undefined) {
        // An apostrophe or a quotation mark may stand before code.
        if (groups.quote) from = index + 1;
        continue;
      }
      const inner = { start: offset + from, end: offset + (close?.start ?? from) };
      from = close?.end ?? from;
      const [start, end] = [offset + index, offset + from];
      if (close && opener === "`") out.guess(end, offset + codeEndInAsciidoctor(ahead, index, close.start));
      out.text(done, start);
      done = end;
      if (groups.comment) out.comment(start, end);
      else if (groups.macro) this.macro(mark.slice(0, -1), { start, end }, inner);
      else if (close && opener) this.pair(opener, { start, end }, inner);
      else if (groups.quote) out.symbol("’", start, end);
      else if (groups.dash) out.symbol("—", start, end);
      else if (groups.entity) writeEntity(source, start, end, out);
      else if (groups.escaped && mark.length === 2) out.symbol(mark[1], start, end);
      else if (groups.opaque || groups.escaped) this.opaque(mark, start, end);
      else if (groups.lineBreak && endParagraph && !/^\s*\p{Ll}/u.test(source.slice(end, end + 24))) endParagraph();
      else out.space(start, end);
    }
    this.depth--;
    out.text(done, limit);
  }

  private opaque(mark: string, start: number, end: number): void {
    if (/^\{(?:nbsp|sp)\}$/.test(mark)) this.out.space(start, end);
    else if (/^\{(?:apos|rsquo)\}$/.test(mark)) this.out.symbol("’", start, end);
    else if (!/^\{(?:empty|blank|zwsp|wj)\}$/.test(mark)) this.out.placeholder(start, end);
  }

  private pair(mark: string, whole: Span, inner: Span): void {
    const { source, out } = this;
    if (mark === "<<") {
      const content = source.slice(inner.start, inner.end);
      const comma = content.indexOf(",");
      this.linkText(whole, { start: comma < 0 ? inner.end : inner.start + comma + 1, end: inner.end });
    } else if (/^[`+$]/.test(mark)) {
      out.code.push(source.slice(inner.start, inner.end));
      out.placeholder(whole.start, whole.end);
    } else if (/^["']/.test(mark)) {
      out.symbol(mark[0] === '"' ? "“" : "‘", whole.start, inner.start);
      this.write(inner.start, inner.end);
      out.symbol(mark[0] === '"' ? "”" : "’", inner.end, whole.end);
    } else if (
      /^\[\.?(?:path|file|filename|command|code|literal|var|line-through)\]/.test(
        source.slice(whole.start, inner.start),
      )
    ) {
      out.placeholder(whole.start, whole.end);
    } else {
      // A style sheet may show the text of a role as code.
      if (source[whole.start] === "[") out.guess(whole.start, whole.end);
      this.write(inner.start, inner.end);
      if (mark !== "((") out.emphasis(whole.start, whole.end);
      out.closer(whole.end);
    }
  }

  private macro(head: string, whole: Span, inner: Span): void {
    const { source, out } = this;
    const name = head.split(":", 1)[0];
    const content = source.slice(inner.start, inner.end);
    if (/^(?:\{.*|link|xref|mailto|https?|ftp|irc|indexterm2)$/.test(name)) {
      const [text] = /^"|, {0,9}[\w-]{1,40}=|^[\w-]{1,40}=/.test(content) ? attributesOf(content, inner.start) : [];
      const { start, end } = text ?? inner;
      // "^" opens the link in a new window.
      this.linkText(whole, { start, end: text && text.name !== "0" ? start : end - Number(source[end - 1] === "^") });
    } else if (/^(?:footnote|footnoteref|anchor|indexterm)$/.test(name)) {
      const id = name === "footnoteref" ? content.indexOf(",") + 1 || content.length : 0;
      if (name[0] === "f") this.paragraph({ start: inner.start + id, end: inner.end }, "text");
      if (/\w/.test(source.charAt(whole.end))) out.space(whole.start, whole.end);
    } else if (!/^(?:image|icon|kbd|btn|menu|pass|stem|latexmath|asciimath)$/.test(name) && isSentenceLike(content)) {
      out.guess(whole.start, whole.end);
      this.linkText(whole, inner);
    } else {
      if (name === "pass" && content.startsWith("<!--")) out.comment(inner.start, inner.end);
      if (name === "image") this.values(attributesOf(content, inner.start), "0");
      out.placeholder(whole.start, whole.end);
    }
  }

  private linkText(whole: Span, { start, end }: Span): void {
    if (start >= end) this.out.placeholder(whole.start, whole.end);
    else this.write(start, end);
    this.out.closer(whole.end);
  }
}
