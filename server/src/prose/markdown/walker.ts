import type { SyntaxNode, Tree } from "@lezer/common";
import type { Span } from "../../text/span";
import { writeChunkOptions } from "../chunk-options";
import type { ParagraphRole } from "../paragraph";
import { writePlain } from "../plain/reader";
import { writeValue } from "../values";
import type { Writer } from "../writer";
import type { Place } from "./block-syntax";
import { declareDivision, guessAlignedTable } from "./containers";
import { writeTag } from "./elements";
import { writeAttributes } from "./html";
import { noteIncludes } from "./includes";
import { InlineWalker } from "./inlines";
import { guessCommentLines, writeDirectiveHead } from "./myst";

function roleOf({ name, parent }: SyntaxNode): ParagraphRole {
  if (name.includes("Heading")) return "heading";
  return name === "TableCell" ? "cell" : parent?.name === "ListItem" ? "item" : "text";
}

/** Writes the prose of one block's syntax tree. */
export class TreeWalker {
  private readonly source: string;
  private readonly offset: number;
  /** The node whose paragraph is still open, because display math may go on with its sentence. */
  private previous: SyntaxNode | undefined;

  constructor(
    private readonly place: Place,
    private readonly out: Writer,
  ) {
    this.source = place.ahead.source;
    this.offset = place.blockStart;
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
    const { ahead, latex } = this.place;
    const leaf = { start, end };
    if (/^(?:Paragraph|HorizontalRule)$/.test(node.name))
      guessAlignedTable(ahead, leaf, this.offset + (this.previous ?? node).from, out);
    if (/^(?:Raw|Comment)Block$/.test(node.name)) noteIncludes(text, out);
    this.previous = node;
    switch (node.name.replace(/\d$/, "")) {
      case "Paragraph":
      case "Task":
      case "TableCell":
      case "ATXHeading":
      case "SetextHeading":
        out.role = /^Table: /.test(text) ? "caption" : roleOf(node);
        guessCommentLines(source, leaf, out);
        new InlineWalker(this.place, leaf, out).inlines(node, node.from, node.to);
        break;
      case "Blockquote": {
        const { quoted } = out;
        // An alert only borrows the syntax of a quotation.
        out.quoted ||= !/^>\s*(?:\[!(?!quote|cite|QUOTE)[\w|-]+\]|\*\*(?:Note|Tip|Warning|Important|Caution)\b)/.test(
          text,
        );
        this.children(node);
        out.break();
        out.quoted = quoted;
        break;
      }
      case "MathBlock":
        latex.writeMath(leaf, out);
        break;
      case "LatexBlock":
        latex.write(leaf, out);
        break;
      case "MystDirective":
        writeDirectiveHead(source, leaf, this.place.directiveEnds.get(start) ?? end, out);
        this.children(node);
        break;
      case "FencedCode":
        if (node.getChildren("CodeMark").length === 1) out.neverCloses(start, end);
        this.fenced(leaf, text);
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
        declareDivision(ahead, leaf, out);
        writeAttributes(source, start, end, out);
        out.guess(start + text.search(/\{|$/), end);
        const title = /^:+ *[\w-]+[ [](?![{\s])([^{\]]*)/d.exec(text)?.indices?.[1];
        if (title) writeValue(source, start + title[0], start + title[1], out, "heading");
        break;
      }
      case "Titled":
        this.title(text, start);
        break;
      case "Tag":
        writeTag(ahead, leaf, leaf, out);
        break;
      default:
        this.children(node);
    }
  }

  private fenced({ start, end }: Span, text: string): void {
    const { source, out, place } = this;
    const info = /^[`~:]+ *(.*)/.exec(text)?.[1].trim() ?? "";
    const body = { start: start + text.search(/\n|$/), end: start + Math.max(0, text.lastIndexOf("\n")) };
    if (/^\{=(?:latex|tex|beamer)\}$/.test(info)) place.latex.write(body, out);
    else {
      if (/^(?:math$|\{math\})/.test(info) && body.start < body.end) place.latex.writeMath(body, out);
      noteIncludes(source.slice(start, body.start), out);
      if (info.startsWith("{")) writeChunkOptions(source, { start, end }, out);
      out.code.push(text);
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
}
