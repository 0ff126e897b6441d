import type { SyntaxNode } from "@lezer/common";
import type { Span } from "../../text/span";
import { writeEntity, writeValue } from "../values";
import type { Writer } from "../writer";
import type { Place } from "./block-syntax";
import { declareOpenBrace, declareShortcode } from "./containers";
import { languageIn, writeTag } from "./elements";
import { writeAttributes } from "./html";
import { noteIncludes } from "./includes";
import { writeRole } from "./myst";

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const MAY_INCLUDE = /^(?:Include|Template|Comment|Embed)$/;
const OWN_BRACKETS = /^\[(?:(?:[*_]+|<\w+>)?sic[.!]?(?:[*_]+|<\/\w+>)?|\P{L}*)\]$/iu;

/** Writes the content of one paragraph, heading or cell, the `leaf`. */
export class InlineWalker {
  private readonly source: string;
  private readonly offset: number;
  private inAlertTitle = false;

  constructor(
    private readonly place: Place,
    private readonly leaf: Span,
    private readonly out: Writer,
  ) {
    this.source = place.ahead.source;
    this.offset = place.blockStart;
  }

  /** The content of `parent` between two offsets of the block. */
  inlines(parent: SyntaxNode, from: number, to: number): void {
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
    if (MAY_INCLUDE.test(node.name)) noteIncludes(source.slice(start, end), out);
    switch (node.name) {
      case "Emphasis":
      case "StrongEmphasis":
      case "Highlight": {
        const marks = node.name === "Highlight" ? 2 : 0;
        this.inlines(node, node.from + marks, node.to - marks);
        out.emphasis(start, end);
        out.closer(end);
        break;
      }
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
        this.place.latex.writeMath({ start, end }, out);
        break;
      case "Latex":
        this.place.latex.writeCommand({ start, end }, out);
        break;
      case "Role":
        writeRole(source, { start, end }, out);
        break;
      case "Alert":
        this.inAlertTitle = start === this.leaf.start;
        if (this.inAlertTitle) out.role = "heading";
        break;
      case "Template":
        declareShortcode(this.place.ahead, { start, end }, out);
        writeAttributes(source, start, end, out);
        out.placeholder(start, end);
        break;
      case "OpenBrace":
        declareOpenBrace(this.place.ahead, start, out);
        out.text(start, end);
        break;
      case "Include":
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
        // A filter or a style sheet may make anything of a span with a class.
        out.guess(source[start - 1] === "]" ? owner : start, end);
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
        writeTag(this.place.ahead, { start, end }, this.leaf, out);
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
        if (this.inAlertTitle) out.break();
        else out.blank(start, end);
        this.inAlertTitle = false;
        break;
    }
  }

  /** A mark that prints no word still parts the words on its two sides. */
  private separate(start: number, end: number): void {
    if (WORD_CHARACTER.test(this.source.charAt(end))) this.out.space(start, end);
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
    writeText();
    out.closer(end);
    if (source[end] === "[") out.space(end, end);
  }
}
