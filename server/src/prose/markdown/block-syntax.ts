import type { BlockContext, BlockParser, Element, Line, MarkdownConfig } from "@lezer/markdown";
import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import { BLANK_LINE, tagEnd } from "./html";
import type { EmbeddedLatex } from "./latex";
import { mystDirective, OPTIONS, startsWithSentence } from "./myst";
import { fenceCloser, findRegion } from "./regions";

/** Lezer counts from the start of the block that it is parsing. */
export interface Place {
  readonly ahead: Lookahead;
  readonly mdx: boolean;
  readonly latex: EmbeddedLatex;
  blockStart: number;
  /** Where the lines end that close the block's MyST directives, by the directives' starts. */
  readonly directiveEnds: Map<number, number>;
  /** The same lines, which are neither text nor the start of code. */
  readonly closingLines: Set<number>;
  /** What the block reads as text only because it is not closed where it should be. */
  readonly guessed: Span[];
  /** The block goes on at least up to here. */
  openUntil: number;
}

const MODULE_STATEMENT =
  /^(?:import (?:[{*"']|\w+(?:,| from ["']))|export (?:default|const|let|var|function|async|class|[{*]))/;
const LINK_DEFINITION = /^\[(?:[^\]\\]|\\.){1,999}\]:\s*(?:(?:<[^>]*>|\S+)(?:\s+["'(].*["')])?\s*)?$/;
/** MyST's label for what follows, and its break between cells. */
const TARGET = /^(?:\([^()]+\)=|\+\+\+ *\{.*\})\s*$/;
const FOOTNOTE = /^\[\^[^\]\s]{1,100}\]: */;
const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) [\w -]+|=== (?="))/;

/** Containers within containers. Lezer's cost grows with the square of this. */
export const DEEPEST = 60;

/** The blocks that sites and notebooks add to CommonMark. HTML is left to the inline syntax: Markdown may be in it. */
export function blockSyntax(place: Place): MarkdownConfig {
  const { ahead } = place;
  const rest = (line: Line) => line.text.slice(line.pos);
  const position = (cx: BlockContext, line: Line) => place.blockStart + cx.lineStart + line.pos;

  const regionAt = (cx: BlockContext, line: Line) => findRegion(place, position(cx, line), line);

  /** Adds a node up to `end`, and what is left of its last line as a paragraph. */
  const take = (cx: BlockContext, line: Line, node: string, end: number, content?: Element[]) => {
    const start = cx.lineStart + line.pos;
    while (cx.lineStart + line.text.length < end && cx.nextLine()) {}
    const tail = line.text.slice(end - cx.lineStart);
    cx.addElement(cx.elt(node, start, end, content));
    if (tail.trim()) cx.addElement(cx.elt("Paragraph", end, end + tail.length, cx.parser.parseInline(tail, end)));
    cx.nextLine();
    return true;
  };

  const wholeLine = (name: string, test: (cx: BlockContext, line: Line) => boolean): BlockParser => ({
    name,
    before: "FencedCode",
    parse: (cx, line) => test(cx, line) && take(cx, line, name, cx.lineStart + line.text.length),
  });
  const isDivision = (cx: BlockContext, line: Line) =>
    line.text.startsWith(":::", line.pos) || place.closingLines.has(place.blockStart + cx.lineStart + line.text.length);

  const parseBlock: BlockParser[] = [
    wholeLine("PlainLine", (cx) => cx.depth > DEEPEST),
    {
      name: "MystDirective",
      before: "FencedCode",
      parse(cx, line) {
        const start = position(cx, line);
        const directive = mystDirective(rest(line));
        const isProse =
          directive && (directive.holdsProse || (directive.isUnknown && startsWithSentence(ahead, start)));
        const closer = isProse && fenceCloser(ahead, directive.fence, start, line);
        if (!closer) return false;
        place.directiveEnds.set(start, closer.end);
        place.closingLines.add(closer.end);
        place.openUntil = Math.max(place.openUntil, closer.end);
        const options = Math.min(closer.start, ahead.skip(OPTIONS, ahead.lineEnd(start)));
        const title = directive.isTitled ? rest(line).slice(directive.argument) : "";
        const titleStart = cx.lineStart + line.text.length - title.length;
        const heading = cx.elt(
          "ATXHeading6",
          titleStart,
          titleStart + title.length,
          cx.parser.parseInline(title, titleStart),
        );
        return take(cx, line, "MystDirective", options - place.blockStart, [heading]);
      },
    },
    {
      name: "Region",
      before: "FencedCode",
      parse(cx, line) {
        const region = regionAt(cx, line);
        return region !== undefined && take(cx, line, region.node, region.end - place.blockStart);
      },
      endLeaf: (cx, line) => regionAt(cx, line) !== undefined,
    },
    { ...wholeLine("Division", isDivision), endLeaf: isDivision },
    wholeLine("Target", (_, line) => TARGET.test(rest(line))),
    {
      name: "ModuleStatement",
      before: "FencedCode",
      parse(cx, line) {
        if (cx.depth > 1 || !MODULE_STATEMENT.test(line.text)) return false;
        const end = ahead.find(/\n[ \t]*\n(?=[^\s})\]])/g, position(cx, line))?.start ?? ahead.source.length;
        return take(cx, line, "RawBlock", end - place.blockStart);
      },
    },
    {
      name: "Component",
      before: "FencedCode",
      parse(cx, line) {
        const start = position(cx, line);
        if (!place.mdx || !ahead.match(/<\/?[A-Z]/y, start)) return false;
        const end = tagEnd(ahead.source.slice(start, ahead.find(BLANK_LINE, start)?.start), 0);
        const alone = end > 0 && ahead.match(/[ \t]*(?:\n|$)/y, start + end) !== null;
        return alone && take(cx, line, "Tag", cx.lineStart + line.pos + end);
      },
    },
    {
      name: "Indented",
      before: "FencedCode",
      parse(cx, line) {
        const footnote = FOOTNOTE.exec(rest(line));
        if (!footnote && !ADMONITION.test(rest(line))) return false;
        cx.startComposite("Indented", line.pos);
        if (!footnote) return take(cx, line, "Titled", cx.lineStart + line.text.length);
        line.moveBase(line.pos + footnote[0].length);
        return null;
      },
      endLeaf: (_, line) => FOOTNOTE.test(rest(line)),
    },
    wholeLine("Titled", (_, line) => LINK_DEFINITION.test(rest(line))),
  ];

  return {
    remove: ["HTMLBlock", "LinkReference", ...(place.mdx ? ["IndentedCode"] : [])],
    defineNodes: [
      ...["MathBlock", "LatexBlock", "RawBlock", "PlainLine", "Division", "MystDirective", "Target", "Titled"].map(
        (name) => ({ name, block: true }),
      ),
      {
        name: "Indented",
        block: true,
        composite(_, line) {
          if (line.next >= 0 && line.indent < line.baseIndent + 4) return false;
          line.moveBaseColumn(line.baseIndent + 4);
          return true;
        },
      },
    ],
    parseBlock,
  };
}
