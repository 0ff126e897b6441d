import type { SyntaxNode, Tree } from "@lezer/common";
import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import type { ParagraphRole } from "../paragraph";
import { writePlain } from "../plain/reader";
import type { Writer } from "../writer";
import { declareDivision, declareShortcode, languageIn, writeTag } from "./elements";
import { writeProseValues } from "./front-matter";
import { writeAttributes, writeEntity, writeValue } from "./html";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;

const OWN_BRACKETS = /^\[(?:(?:[*_]+|<\w+>)?sic[.!]?(?:[*_]+|<\/\w+>)?|\P{L}*)\]$/iu;

function roleOf({ name, parent }: SyntaxNode): ParagraphRole {
  if (name.includes("Heading")) return "heading";
  return name === "TableCell" ? "cell" : parent?.name === "ListItem" ? "item" : "text";
}

/** Writes the prose of one block's syntax tree. */
export class TreeWalker {
  private readonly source: string;
  /** The paragraph, heading or cell that is being written. */
  private leaf: Span = { start: 0, end: 0 };
  /** The node whose paragraph is still open, because display math may go on with its sentence. */
  private previous: SyntaxNode | undefined;

  constructor(
    private readonly ahead: Lookahead,
    private readonly offset: number,
    private readonly out: Writer,
  ) {
    this.source = ahead.source;
  }

  walk(tree: Tree): void {
    this.children(tree.topNode);
  }

  private children(parent: SyntaxNode): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.name !== "QuoteMark") this.block(node);
    }
  }

  private block(node: SyntaxNode): void {
    const { source, out } = this;
    const start = this.offset + node.from;
    const end = this.offset + node.to;
    const text = source.slice(start, end);
    if (this.continuesSentence(node)) out.space(start, start);
    else out.break();
    this.previous = node;
    this.leaf = { start, end };
    switch (node.name.replace(/\d$/, "")) {
      case "Paragraph":
      case "Task":
      case "TableCell":
      case "ATXHeading":
      case "SetextHeading":
        out.role = /^Table: /.test(text) ? "caption" : roleOf(node);
        this.inlines(node, node.from, node.to);
        break;
      case "Blockquote": {
        const { quoted } = out;
        // An alert only borrows the syntax of a quotation.
        out.quoted ||= !/^>\s*(?:\[!\w+\]|\*\*(?:Note|Tip|Warning|Important|Caution)\b)/.test(text);
        this.children(node);
        out.break();
        out.quoted = quoted;
        break;
      }
      case "MathBlock":
        this.math(start, end);
        break;
      case "FencedCode":
        if (/^(?:`+|~+) *\{/.test(text)) {
          writeAttributes(source, start, start + text.search(/\n|$/), out);
          const options = /\n(?:#\|.*\n)*/.exec(text);
          if (options) writeProseValues(source, start + options.index, start + options.index + options[0].length, out);
        }
        out.code.push(text);
        break;
      case "CodeBlock":
      case "RawBlock":
        out.code.push(text);
        break;
      case "CommentBlock":
        out.comment(start, end);
        break;
      case "PlainLine":
        writePlain(source, start, end, out);
        break;
      case "Division": {
        declareDivision(this.ahead, this.leaf, out);
        writeAttributes(source, start, end, out);
        const title = /^:+ *[\w-]+[ [](?![{\s])([^{\]]*)/d.exec(text)?.indices?.[1];
        if (title) writeValue(source, start + title[0], start + title[1], out, "heading");
        break;
      }
      case "Titled":
        this.title(text, start);
        break;
      case "Tag":
        writeTag(this.ahead, this.leaf, this.leaf, out);
        break;
      default:
        this.children(node);
    }
  }

  private continuesSentence(node: SyntaxNode): boolean {
    const { previous, offset } = this;
    if (!previous || !/^(?:Paragraph MathBlock|MathBlock Paragraph)$/.test(`${previous.name} ${node.name}`))
      return false;
    return /^[ \t]*(?:\n[ \t>]*)?$/.test(this.source.slice(offset + previous.to, offset + node.from));
  }

  /** The title that ends a link definition or the first line of an admonition. */
  private title(line: string, start: number): void {
    const title = /\s["'(](.*)["')]\s*$/d.exec(line.slice(0, 2000))?.indices?.[1];
    if (!title) return;
    // A definition that leads nowhere is the comment of writers who avoid HTML.
    if (/\]:\s*(?:#|<>)\s/.test(line)) this.out.comment(start + title[0], start + title[1]);
    else writeValue(this.source, start + title[0], start + title[1], this.out);
  }

  /** The content of `parent` between two offsets of the block. */
  private inlines(parent: SyntaxNode, from: number, to: number): void {
    let position = from;
    for (let node = parent.firstChild; node && node.from < to; node = node.nextSibling) {
      if (node.from < position) continue;
      this.out.text(this.offset + position, this.offset + node.from);
      this.inline(node);
      position = node.to;
    }
    this.out.text(this.offset + position, this.offset + to);
  }

  private inline(node: SyntaxNode): void {
    const { source, out } = this;
    const start = this.offset + node.from;
    const end = this.offset + node.to;
    switch (node.name) {
      case "Emphasis":
      case "StrongEmphasis":
        this.inlines(node, node.from, node.to);
        out.emphasis(start, end);
        out.closer(end);
        break;
      case "Strikethrough":
        // The sentence is meant to be read without it.
        out.aside(() => this.inlines(node, node.from, node.to));
        out.quotation(start, end);
        out.placeholder(start, end);
        break;
      case "InlineCode":
      case "CodeElement":
        out.code.push(source.slice(start, end).replace(/^(?:`+|<[^>]*>)|(?:(?<!`)`+|<\/\w+>)$/g, ""));
        out.placeholder(start, end);
        break;
      case "Math":
        this.math(start, end);
        break;
      case "Template":
        declareShortcode(this.ahead, { start, end }, out);
        writeAttributes(source, start, end, out);
        out.placeholder(start, end);
        break;
      case "Autolink":
      case "Opaque":
      case "Script":
        out.placeholder(start, end);
        break;
      case "Attributes": {
        const language = languageIn(source.slice(start, end));
        // They belong to the span that they touch, or else to their paragraph or heading.
        const owner = node.prevSibling?.to === node.from ? this.offset + node.prevSibling.from : this.leaf.start;
        if (language) out.language(language, owner, end, "span");
        writeAttributes(source, start, end, out);
        out.closer(end);
        break;
      }
      case "Link":
      case "Image":
        this.link(node, start, end);
        break;
      case "Embed":
      case "WikiLink": {
        const [target] = source.slice(start, end - 2).split(/\\?\|/, 1);
        out.anchors.push(...target.split("#").slice(1));
        // Without a label it shows the name of a page, which a fix would break.
        const label = source.slice(start, end).indexOf("|") + 1;
        if (label === 0 || node.name === "Embed") out.placeholder(start, end);
        else out.text(start + label, end - 2);
        out.closer(end);
        break;
      }
      case "InlineFootnote":
        out.aside(() => this.inlines(node, node.from + 2, node.to - 1));
        this.separate(start, end);
        break;
      case "FootnoteMark":
        this.separate(start, end);
        break;
      case "Tag":
        writeTag(this.ahead, { start, end }, this.leaf, out);
        break;
      case "Comment":
        out.comment(start, end);
        break;
      case "Entity":
        writeEntity(source, start, end, out);
        break;
      case "Escape":
        out.symbol(source[start + 1], start, end);
        break;
      case "HardBreak":
        if (/^[ \t>]*\p{Ll}/u.test(source.slice(end, end + 20))) out.space(start, end);
        else {
          const { role } = out;
          out.break();
          out.role = role;
        }
        break;
      case "QuoteMark":
        out.blank(start, end);
        break;
    }
  }

  /** A mark that prints no word still parts the words on its two sides. */
  private separate(start: number, end: number): void {
    if (WORD_CHARACTER.test(this.source.charAt(end))) this.out.space(start, end);
  }

  private math(start: number, end: number): void {
    const math = this.source.slice(start, end);
    const stop =
      /^(?:\$\$|\\\[|\\begin)/.test(math) && /(?<!\\|\\right)[.,;](?=\s*(?:\$\$|\\\]|\\end\{[^}]*\})$)/.exec(math);
    this.out.placeholder(start, stop ? start + stop.index : end);
    if (stop) this.out.symbol(stop[0], start + stop.index, start + stop.index + 1);
    this.out.closer(end);
  }

  private link(node: SyntaxNode, start: number, end: number): void {
    const { source, out, offset } = this;
    const [open, close] = node.getChildren("LinkMark");
    const writeText = () => this.inlines(node, open.to, close.from);
    const title = node.getChild("LinkTitle");
    if (title) writeValue(source, offset + title.from + 1, offset + title.to - 1, out);
    if (node.name === "Image") {
      out.aside(() => {
        out.role = "caption";
        writeText();
      });
      out.placeholder(start, end);
      return;
    }
    // Without a target the brackets are likely the writer's own: "[sic]", "item[s]", "a[i][j]".
    const untargeted = close.to === node.to ? !"({".includes(source[end] ?? " ") : node.getChild("LinkLabel") !== null;
    if (untargeted && (WORD_CHARACTER.test(out.last) || OWN_BRACKETS.test(source.slice(start, end)))) {
      out.text(start, start + 1);
      writeText();
      out.text(offset + close.from, end);
      return;
    }
    if (node.to - close.to <= 2) out.label(start, offset + close.to);
    // Pandoc takes the text of a heading for the name of a link, and a target in angle brackets may hold spaces.
    const name = node.getChild("LinkLabel");
    if (name && name.to - name.from > 2) out.anchors.push(source.slice(offset + name.from + 1, offset + name.to - 1));
    else if (untargeted) out.anchors.push(source.slice(start + 1, offset + close.from));
    else out.anchors.push(...(/(?<=^\(<[^#>]*#)[^>]+/.exec(source.slice(offset + close.to, end)) ?? []));
    writeText();
    out.closer(end);
    if (source[end] === "[") out.space(end, end);
  }
}
