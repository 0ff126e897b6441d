import { TypstCode } from "./code";
import type { TypstOutput } from "./output";
import { LABEL } from "./syntax";

const TOKEN = new RegExp(
  String.raw`\\(?:u\{[\da-fA-F]{1,6}\}|[^\s\ud800-\udbff])?|\x60+|/[/*]|https?://|[$#[\]*_~:\n]|<${LABEL}>|@${LABEL}|---?|-\?`,
  "g",
);
const ADDRESS = /(?:[\w!#$%&*+,./:;=?@~'-]|\([\w%,.-]{0,200}\))*(?<![!,.:;?'])/y;
const MARKER = /(?:=+|[-+/]|\d{1,9}\.)(?=[ \t]|$)/my;
const INDENT = /[ \t]*/y;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const SHORTHANDS: Record<string, string> = { "~": " ", "--": "–", "---": "—" };

/** The heading or item that is being written. */
interface MarkedLine {
  readonly marker: string;
  readonly indent: number;
}

/** Writes markup, and hands what follows a "#" to the reader of code. */
export class TypstMarkup {
  private readonly code: TypstCode;

  constructor(private readonly output: TypstOutput) {
    this.code = new TypstCode(output, (start) => this.write(start, false));
  }

  /** Writes one paragraph of the document, or else all up to the "]" of a content block. It returns the end. */
  write(start: number, isDocument: boolean): number {
    const { output } = this;
    const { ahead, out, role } = output;
    const { source } = ahead;
    const emphases = new Map<string, number>();
    let brackets = 0;
    let marked: MarkedLine | undefined;
    let done = start;

    const endParagraph = () => {
      output.endParagraph();
      output.role = role;
      marked = undefined;
      emphases.clear();
    };
    const startLine = (lineStart: number) => {
      const at = ahead.skip(INDENT, lineStart);
      const marker = ahead.match(MARKER, at)?.[0];
      if (!marker) return;
      endParagraph();
      marked = { marker, indent: at - lineStart };
      output.role = marker[0] === "=" ? "heading" : role === "cell" ? role : "item";
      done = at + marker.length;
    };

    if (isDocument || !out.last) startLine(start);
    for (let token = ahead.match(TOKEN, done); token; ) {
      const { 0: mark, index: at } = token;
      const end = at + mark.length;
      const isMark = mark === "*" || mark === "_";
      const next = mark === "\n" ? ahead.skip(/\s*\n/y, end) : end;
      const isText =
        (mark === "\n" && next === end && !this.endsParagraph(next, marked)) ||
        (isMark && WORD_CHARACTER.test(source.charAt(at - 1)) && WORD_CHARACTER.test(source.charAt(end))) ||
        (mark === ":" && marked?.marker !== "/") ||
        (mark === "[" && ++brackets > 0) ||
        (mark === "]" && (brackets-- > 0 || isDocument)) ||
        (mark === "#" && output.isTooDeep);
      if (isText) {
        if (mark === "#") output.leftOpen(at);
        token = ahead.match(TOKEN, end);
        continue;
      }
      out.text(done, at);
      done = end;
      if (mark === "]") {
        if (marked) endParagraph();
        return end;
      }
      if (mark === "\n") {
        endParagraph();
        if (isDocument) return next;
        done = next;
        startLine(next);
      } else if (mark === ":" && marked) {
        output.endParagraph();
        marked = { ...marked, marker: "-" };
      } else if (isMark) {
        const opener = emphases.get(mark);
        if (opener === undefined) emphases.set(mark, at);
        else {
          emphases.delete(mark);
          out.emphasis(opener, end);
          out.closer(end);
        }
      } else done = this.inline(mark, at);
      token = ahead.match(TOKEN, done);
    }
    out.text(done, source.length);
    endParagraph();
    return source.length;
  }

  private endsParagraph(lineStart: number, marked: MarkedLine | undefined): boolean {
    const { ahead } = this.output;
    const at = ahead.skip(INDENT, lineStart);
    ahead.lineEnd(at);
    if (ahead.match(MARKER, at)) return true;
    return marked !== undefined && (marked.marker[0] === "=" || at - lineStart <= marked.indent);
  }

  /** Writes what starts with `mark`, and returns its end. */
  private inline(mark: string, start: number): number {
    const { output } = this;
    const { ahead, out } = output;
    const { source } = ahead;
    let end = start + mark.length;
    switch (mark[0]) {
      case "#":
        return this.code.embedded(start);
      case "$":
        return this.math(start);
      case "`":
        return this.raw(start, mark.length);
      case "/":
        return output.comment(start);
      case "h":
        end = Math.max(end, ahead.skip(ADDRESS, end));
        out.placeholder(start, end);
        break;
      case "@":
        // A supplement may be a page of a citation, or the whole text of a link.
        if (source[end] === "[" && !output.isTooDeep)
          end = output.aside("item", () => output.scope(() => this.write(start + mark.length + 1, false)));
        out.placeholder(start, end);
        break;
      case "<":
        out.space(start, end);
        break;
      case "\\":
        this.escape(mark, start);
        break;
      default:
        if (mark in SHORTHANDS) out.symbol(SHORTHANDS[mark], start, end);
    }
    return end;
  }

  private escape(mark: string, start: number): void {
    const { ahead, out } = this.output;
    const end = start + mark.length;
    const point = mark.length > 2 ? Number.parseInt(mark.slice(3), 16) : undefined;
    if (point !== undefined && point > 0xffff) out.placeholder(start, end);
    // A soft hyphen and its like print nothing.
    else if (point !== undefined && /\p{Cf}/u.test(String.fromCharCode(point))) return;
    else if (point !== undefined) out.symbol(String.fromCharCode(point), start, end);
    else if (/\w/.test(mark[1] ?? "") && mark[1] !== "_") out.text(start, end);
    else if (mark.length === 2) out.symbol(mark[1], start, end);
    // A line break within a sentence leaves it whole.
    else if (/^\s*\p{Ll}/u.test(ahead.source.slice(end, end + 24))) out.space(start, end);
    else this.output.endParagraph();
  }

  private raw(start: number, marks: number): number {
    const { ahead, out } = this.output;
    const end = this.output.rawEnd(start, marks);
    if (end === undefined) {
      out.text(start, start + marks);
      return start + marks;
    }
    const code = ahead.source.slice(start + marks, end - marks);
    out.code.push(code);
    if (marks > 2 && code.includes("\n")) this.output.endParagraph();
    else out.placeholder(start, end);
    return end;
  }

  /** Display math stays in its sentence, and keeps its final comma or full stop. */
  private math(start: number): number {
    const { ahead, out } = this.output;
    const end = this.output.mathEnd(start);
    const math = ahead.source.slice(start, end);
    const body = math.endsWith("$") && /\s/.test(math.charAt(1)) ? math.slice(0, -1).trimEnd() : "";
    const stop = /[^.\\][.,;]$/.test(body.slice(-2)) ? start + body.length - 1 : undefined;
    out.placeholder(start, stop ?? end);
    if (stop !== undefined) out.symbol(ahead.source[stop], stop, stop + 1);
    out.closer(end);
    return end;
  }
}
