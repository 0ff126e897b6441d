// Parts a comment's lines into paragraphs, and leaves out its examples, names and types.

import type { Span } from "../../text/span";
import type { CommentLine } from "./comment-lines";
import { isCode, isSentence, isSetting, lengthBeforePragma } from "./not-prose";
import { readTag } from "./tags";

/** What differs between languages. */
export interface CommentStyle {
  /** As in PHPDoc's "@param int $count". */
  readonly typesFirst?: boolean;
  /** How the comments start that a tool runs or reads. */
  readonly toolComment?: RegExp;
  /** Whether "key: value" is commented-out code. */
  readonly hasSettings?: boolean;
  /** Starts the output that a test expects, which is the rest of the comment. */
  readonly expectedOutput?: RegExp;
}

/** Each opening line of a block of code or math, with its closing line. */
const FENCES: readonly (readonly [RegExp, RegExp])[] = [
  [/^(?:[-*] )?```[^`]*$/, /^```+$/],
  [/^~~~+[^~]*$/, /^~~~+$/],
  [/^[@\\](?:code|verbatim|dot|msc|startuml)\b|^[@\\]f[[{]/, /[@\\](?:end\w+|f[\]}])/],
  [/<pre\b[^<>]*>(?!.*<\/pre>)/i, /<\/pre>/i],
  [/^(?:<\w+>\s?)?<code\b[^<>]*>(?:$|<!\[CDATA)/, /<\/code>/],
  [/^(?:\{@(?:code|snippet)\b[^{}]*|\\(?:preformatted|deqn|dontrun)\{)$/, /^\}/],
  [/^\$\$$/, /\$\$$/],
  [/^\/\/\/ script$/, /^\/\/\/$/],
];
const UNDERLINE = /^(?:-{3,}|={3,}|~{3,}|\^{3,})$/;
/** The sections of Google's and NumPy's docstrings whose entries start with a name or type. */
const LISTING =
  /^(?:(?:other |keyword |optional )?(?:args|arguments|parameters|params)|kwargs|attributes|methods|returns?|yields?|receives|raises|warns|throws|see also):?$/i;
const ENTRY = /^[*\w.[\]|`~:]{1,80}(?:, [*\w.[\]]{1,80}){0,9}(?: ?\([^:]{0,200}\))?(?: ?:| --?)(?:\s+|$)/;
const BULLET = /^(?:[-*+•]|\(?\d{1,3}[.)]|#{1,6}|={1,6}|\\item(?:\{[^{}]*\}\{)?|[-=*#/~]{2,})\s+/;
const LABEL =
  /^(?:(?:TODO|FIXME|XXX|HACK|NOTE|BUG|MARK|SAFETY)(?:\([^()]*\):?|:)|#?(?:end)?region(?= [A-Z]))\s*(?:- )?/;
const PROSE_DIRECTIVE =
  /^\.\. (?:(?:note|warning|tip|hint|important|caution|attention|danger|seealso|todo|admonition)::|(?:version\w+|deprecated):: ?\S*)\s*/;
const QUOTE_MARKS = /^(?:> )+/;
const TABLE_RULE = /^\|? ?:?-+:? ?(?:\| ?:?-+:? ?)+\|?$/;
const LINK_DEFINITION = /^\[[^\]]+\]:(?:\s+\S+)?$/;

/** Whether a line goes on with a sentence, a code span or an inline tag, however much it looks like code by itself. */
function goesOn(previous: string, line: string): boolean {
  if (/ [a-z]+$/.test(previous) && /^[a-z]+(?: [a-z]+)?$/.test(line)) return true;
  if (previous.lastIndexOf("{@") > previous.lastIndexOf("}")) return line.includes("}");
  return line.includes("`") && (previous.match(/`+/g) ?? []).length % 2 === 1;
}

export class CommentLayout {
  readonly paragraphs: { readonly lines: Span[]; readonly quoted: boolean }[] = [];
  readonly code: string[] = [];
  private isOpen = false;
  private index = 0;
  /** The indentation of the last line of prose, or of the text in its item. */
  private margin = 0;
  /** Whether the lines of the open tag may be indented at will. */
  private inTag = false;
  private listing: { indent: number; isUnderlined: boolean; entryIndent?: number } | undefined;

  constructor(
    private readonly lines: readonly CommentLine[],
    private readonly style: CommentStyle,
  ) {
    for (; this.index < lines.length; this.index++) {
      const line = lines[this.index];
      if (!line.text) this.isOpen = this.inTag = false;
      else if (!this.readBlock(line) && !this.readSection(line) && !this.readTagged(line)) this.readLine(line);
    }
  }

  /** Leaves out the current line, and those after it that pass the test. */
  private skipWhile(test: (line: CommentLine) => boolean): true {
    while (this.index + 1 < this.lines.length && test(this.lines[this.index + 1])) this.index++;
    this.isOpen = false;
    return true;
  }

  private skipIndented(indent: number): true {
    return this.skipWhile((next) => !next.text || next.indent > indent);
  }

  private readBlock(line: CommentLine): boolean {
    const { text, indent } = line;
    const [opener, closer] = (text.length < 300 && FENCES.find(([opener]) => opener.test(text))) || [];
    if (opener && closer && !UNDERLINE.test(this.isOpen ? text : "")) {
      const at = text.search(opener);
      this.add(line, 0, text.slice(0, at).trimEnd().length);
      this.isOpen = false;
      if (closer.test(text.slice(at + 2))) return true;
      this.skipWhile((next) => !closer.test(next.text));
      this.index++;
      return true;
    }
    if (text.includes("|") && TABLE_RULE.test(this.lines[this.index + 1]?.text ?? "")) return this.readTable();
    // A doctest, or RDoc's signatures.
    if (/^>>>|^:?call-seq:$/.test(text)) return this.skipWhile((next) => next.text !== "");
    if (this.style.expectedOutput?.test(text)) return this.skipWhile(() => true);
    if (/^\.\.(?: |$)/.test(text)) {
      const prose = PROSE_DIRECTIVE.exec(text);
      if (!prose) return this.skipIndented(indent);
      this.begin(line, prose[0].length);
      this.margin = indent + 4;
      return true;
    }
    return LINK_DEFINITION.test(text) && this.skipWhile(() => false);
  }

  /** Markdown's table, from its head on. */
  private readTable(): true {
    const { lines, index } = this;
    this.skipWhile((next) => next.text.includes("|"));
    for (const row of lines.slice(index, this.index + 1)) {
      for (const { 0: cell, index: at } of row.text.matchAll(/[^\s|](?:\\\||[^|])*/g)) {
        this.isOpen = false;
        // One word in lower case is a name.
        if (!isCode(cell) && /[A-Z]|\S \S/.test(cell)) this.add(row, at, at + cell.trimEnd().length);
      }
    }
    this.isOpen = false;
    return true;
  }

  private readSection(line: CommentLine): boolean {
    const { text, indent } = line;
    const isUnderlined = UNDERLINE.test(this.lines[this.index + 1]?.text ?? "");
    if ((isUnderlined && !this.isOpen) || (LISTING.test(text) && (isUnderlined || text.endsWith(":")))) {
      this.listing = LISTING.test(text) ? { indent, isUnderlined } : undefined;
      if (!this.listing && !isCode(text)) this.begin(line, 0);
      this.isOpen = false;
      this.margin = indent;
      if (isUnderlined) this.index++;
      return true;
    }
    const { listing } = this;
    if (!listing) return false;
    if (indent < listing.indent || (indent === listing.indent && !listing.isUnderlined)) {
      this.listing = undefined;
      this.isOpen = false;
      return false;
    }
    listing.entryIndent ??= indent;
    if (indent > listing.entryIndent) return false;
    const entry = ENTRY.exec(text)?.[0];
    if (listing.isUnderlined) {
      if (!entry && isSentence(text)) return false;
      // Behind the colon stands a type, or under "See Also" a description.
      this.begin(line, entry && isSentence(text.slice(entry.length)) ? entry.length : text.length);
    } else if (entry) this.begin(line, entry.length);
    else return false;
    this.margin = indent + 4;
    this.inTag = true;
    return true;
  }

  private readTagged(line: CommentLine): boolean {
    const tagOf = ({ text }: CommentLine) => readTag(text, this.style.typesFirst ?? false);
    const tag = tagOf(line);
    if (!tag) return false;
    if (tag.body === "example")
      return this.skipWhile(
        (next) => next.indent > line.indent + 1 || !/^[@\\][a-z]+(?:[A-Z][a-z]+)*(?: |$)/.test(next.text),
      );
    if (tag.body === "other")
      return this.skipWhile((next) => next.text !== "" && next.indent > line.indent && !tagOf(next));
    this.begin(line, tag.textStart);
    this.margin = line.indent + 2;
    this.inTag = true;
    return true;
  }

  private readLine(line: CommentLine): void {
    const { text, indent } = line;
    const previous = this.lines[this.index - 1]?.text ?? "";
    const bullet = BULLET.exec(text)?.[0] ?? "";
    const label = LABEL.exec(text)?.[0] ?? "";
    const mayBeExample = indent >= this.margin + 2 && !this.inTag && (!this.isOpen || previous.endsWith(":"));
    const rest = text.slice(bullet.length || label.length);
    if (this.isOpen && !bullet && goesOn(previous, text)) this.add(line, 0);
    else if (QUOTE_MARKS.test(text) && !isCode(text.replace(QUOTE_MARKS, ""))) {
      this.add(line, text.length - text.replace(QUOTE_MARKS, "").length);
    } else if (mayBeExample && !bullet && !isSentence(text)) {
      const { margin } = this;
      this.skipWhile((next) => next.indent > margin && next.text !== "");
    } else if (isCode(rest) || (this.style.hasSettings && isSetting(text) && !(this.isOpen && /^\w+\.$/.test(text)))) {
      this.code.push(text);
      // What a bracket or a colon opens is code too.
      const opens = /[{([:\\]$/.test(text);
      this.skipWhile((next) => opens && next.indent > indent && !isSentence(next.text));
    } else if (bullet || label) {
      const name = /^[a-z_]\w*(?::| --?) /.exec(rest)?.[0] ?? "";
      this.begin(line, text.length - rest.length + name.length);
      this.margin = indent + bullet.length;
      if (/^[#=]|^[-*/~]{2}/.test(bullet)) this.isOpen = false;
    } else {
      if (!this.isOpen || previous.endsWith(":")) this.margin = indent;
      this.add(line, 0);
    }
    if (text.endsWith("::")) this.skipIndented(indent);
  }

  private begin(line: CommentLine, from: number): void {
    this.isOpen = false;
    this.add(line, from);
  }

  private add({ start, text }: CommentLine, from: number, to = text.length): void {
    // The second colon only announces a literal block.
    const end = Math.min(to, lengthBeforePragma(text), text.endsWith("::") ? text.length - 1 : Infinity);
    if (from < end) {
      const quoted = QUOTE_MARKS.test(text);
      if (!this.isOpen || quoted !== this.paragraphs.at(-1)?.quoted) this.paragraphs.push({ lines: [], quoted });
      this.paragraphs.at(-1)?.lines.push({ start: start + from, end: start + end });
    }
    this.isOpen = from < end && end === text.length;
  }
}
