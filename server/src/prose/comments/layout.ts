// Parts a comment's lines into paragraphs, and leaves out its examples, names and types.

import type { CommentLine } from "./comment-lines";
import { LineCursor, QUOTE_MARKS } from "./cursor";
import { readMarkedBlock, UNDERLINE } from "./marked-blocks";
import { hasRunningText, isCode, isSentence, isSetting } from "./not-prose";
import { readTag } from "./tags";

/** What differs between languages. */
export interface CommentStyle {
  /** Whether a type without braces comes before the name, as in PHPDoc's "@param int $count". */
  readonly typesFirst?: boolean;
  /** How the comments start that a tool runs or reads. */
  readonly toolComment?: RegExp;
  /** Whether "key: value" is commented-out code. */
  readonly hasSettings?: boolean;
  /** Starts the output that a test expects, which is the rest of the comment. */
  readonly expectedOutput?: RegExp;
}

/** The sections of Google's and NumPy's docstrings whose entries start with a name or type. */
const LISTING =
  /^(?:(?:other |keyword |optional )?(?:args|arguments|parameters|params)|kwargs|attributes|methods|returns?|yields?|receives|raises|warns|throws|see also):?$/i;
const ENTRY = /^[*\w.[\]|`~:]{1,80}(?:, [*\w.[\]]{1,80}){0,9}(?: ?\([^:]{0,200}\))?(?: ?:| --?)(?:\s+|$)/;
const BULLET = /^(?:[-*+•]|\(?\d{1,3}[.)]|#{1,6}|={1,6}|\\item(?:\{[^{}]*\}\{)?|[-=*#/~]{2,})\s+/;
const LABEL =
  /^(?:(?:TODO|FIXME|XXX|HACK|NOTE|BUG|MARK|SAFETY)(?:\([^()]*\):?|:)|#?(?:end)?region(?= [A-Z]))\s*(?:- )?/;
/** In YAML, a sentence behind a key may be a value that is commented out. */
const KEY = /^[a-z_][\w./-]*: /;
/** The sections of a docstring whose indented text is prose. After any other colon, indented text may be an example. */
const PROSE_SECTION = /^(?:notes?|warnings?|caution|attention|important|hint|tip|todo|description|deprecated):$/i;

/** Whether a line goes on with a sentence, a code span or an inline tag, however much it looks like code by itself. */
function goesOn(previous: string, line: string): boolean {
  if (/ [a-z]+$/.test(previous) && /^[a-z]+(?: [a-z]+)?$/.test(line)) return true;
  if (previous.lastIndexOf("{@") > previous.lastIndexOf("}")) return line.includes("}");
  return line.includes("`") && (previous.match(/`+/g) ?? []).length % 2 === 1;
}

export class CommentLayout extends LineCursor {
  /** Whether a tag or an entry is being described. An indented line then goes on with that, and is no example. */
  private inTag = false;
  private listing: { indent: number; isUnderlined: boolean; entryIndent?: number } | undefined;

  constructor(
    lines: readonly CommentLine[],
    private readonly style: CommentStyle,
  ) {
    super(lines);
    for (; this.index < lines.length; this.index++) {
      const line = lines[this.index];
      if (!line.text) this.isOpen = this.inTag = false;
      else if (style.expectedOutput?.test(line.text)) this.skipWhile(() => true);
      else if (!readMarkedBlock(this, line) && !this.readSection(line) && !this.readTagged(line)) this.readLine(line);
    }
  }

  private readSection(line: CommentLine): boolean {
    const { text, indent } = line;
    const isUnderlined = UNDERLINE.test(this.textAt(1));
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
    if (tag.body === "unknown") this.guessWhile((next) => next.text !== "" && !tagOf(next));
    this.begin(line, tag.textStart);
    this.margin = line.indent + 2;
    this.inTag = true;
    return true;
  }

  private readLine(line: CommentLine): void {
    const { text, indent } = line;
    const previous = this.textAt(-1);
    const bullet = BULLET.exec(text)?.[0] ?? "";
    const label = LABEL.exec(text)?.[0] ?? "";
    const mayBeExample = indent >= this.margin + 2 && !this.inTag && (!this.isOpen || previous.endsWith(":"));
    const rest = text.slice(bullet.length || label.length);
    if (mayBeExample && !bullet && !this.listing && !PROSE_SECTION.test(previous)) {
      this.guessWhile((next) => next.indent >= indent || !next.text);
    }
    if (this.isOpen && !bullet && goesOn(previous, text)) this.add(line, 0);
    else if (QUOTE_MARKS.test(text) && !isCode(text.replace(QUOTE_MARKS, ""))) {
      this.add(line, text.length - text.replace(QUOTE_MARKS, "").length);
    } else if (mayBeExample && !bullet && !isSentence(text) && !hasRunningText(text)) {
      const { margin } = this;
      this.skipWhile((next) => next.indent > margin && next.text !== "");
    } else if (isCode(rest) || (this.style.hasSettings && isSetting(text) && !(this.isOpen && /^\w+\.$/.test(text)))) {
      this.code.push(text);
      // What follows may be the rest of the statement, or what the command prints.
      if (/\p{L}/u.test(text)) this.guessWhile((next) => next.text !== "");
      // What a bracket or a colon opens is code too.
      const opens = /[{([:\\]$/.test(text);
      this.skipWhile((next) => opens && next.indent > indent && !isSentence(next.text));
    } else if (bullet || label) {
      const name = /^[a-z_]\w*(?::| --?) /.exec(rest)?.[0] ?? "";
      this.begin(line, text.length - rest.length + name.length);
      this.margin = indent + bullet.length;
      if (/^[#=]|^[-*/~]{2}/.test(bullet)) this.isOpen = false;
    } else {
      if (this.style.hasSettings && KEY.test(text)) this.guessWhile((next) => next.indent > indent);
      if (!this.isOpen || previous.endsWith(":")) this.margin = indent;
      this.add(line, 0);
    }
    if (text.endsWith("::")) this.skipIndented(indent);
  }
}
