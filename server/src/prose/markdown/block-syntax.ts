import type { BlockContext, BlockParser, Line, MarkdownConfig } from "@lezer/markdown";
import type { Lookahead } from "../lookahead";
import { BLANK_LINE, CODE_ELEMENT, CODE_SHORTCODE, tagEnd } from "./html";

/** Lezer counts from the start of the block that it is parsing. */
export interface Place {
  readonly ahead: Lookahead;
  readonly mdx: boolean;
  blockStart: number;
}

/** Lines that are not Markdown, from an opener at the start of a line to its closer. */
interface Region {
  readonly node: "MathBlock" | "RawBlock" | "CommentBlock";
  readonly opener: RegExp;
  readonly closer: (name: string) => string;
}

const IN_TAG = "(?:[^<>`\\n]|\\n(?![ \\t]*\\n)){0,500}";

const REGIONS: readonly Region[] = [
  { node: "MathBlock", opener: /\$\$/y, closer: () => String.raw`\$\$` },
  { node: "MathBlock", opener: /\\\[(?=\s)/y, closer: () => String.raw`\\\]` },
  { node: "MathBlock", opener: /\\begin\{([a-z]+)\*?\}/y, closer: (name) => String.raw`\\end\{${name}\*?\}` },
  { node: "CommentBlock", opener: /<!--/y, closer: () => "-->" },
  { node: "CommentBlock", opener: /\{\/\*/y, closer: () => String.raw`\*/\}` },
  { node: "CommentBlock", opener: /\{%-? *comment\b/y, closer: () => String.raw`\{%-? *endcomment *-?%\}` },
  {
    node: "RawBlock",
    opener: new RegExp(String.raw`<(${CODE_ELEMENT}|textarea)(?=[\s>])(?!${IN_TAG}/>)`, "iy"),
    closer: (name) => `</${name}>`,
  },
  // A template string in a component is code, and may hold blank lines.
  { node: "RawBlock", opener: new RegExp(`(?:<[A-Z]${IN_TAG}>?\\n?[ \\t]*)?\\{\``, "y"), closer: () => "`\\s*\\}" },
  { node: "RawBlock", opener: /<\?/y, closer: () => String.raw`\?>` },
  {
    node: "RawBlock",
    opener: new RegExp(String.raw`\{%-? *(${CODE_SHORTCODE})(?=[\s%])`, "y"),
    closer: (name) => String.raw`\{%-? *end${name} *-?%\}`,
  },
  {
    node: "RawBlock",
    opener: new RegExp(String.raw`\{\{[<%] *(${CODE_SHORTCODE})(?=[\s>%])(?![^{}\n]*/ *[>%]\}\})`, "y"),
    closer: (name) => String.raw`\{\{[<%] */ *${name} *[>%]\}\}`,
  },
];

/** Lezer closes a fence only where it is indented by less than four columns, which MDX does not ask. */
const INDENTED_FENCE: Region = { node: "RawBlock", opener: /(`{3,}|~{3,})/y, closer: (fence) => `\\n[ \\t]*${fence}` };

const MODULE_STATEMENT =
  /^(?:import (?:[{*"']|\w+(?:,| from ["']))|export (?:default|const|let|var|function|async|class|[{*]))/;
const LINK_DEFINITION = /^\[(?:[^\]\\]|\\.){1,999}\]:\s*(?:(?:<[^>]*>|\S+)(?:\s+["'(].*["')])?\s*)?$/;
const FOOTNOTE = /^\[\^[^\]\s]{1,100}\]: */;
const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) [\w -]+|=== (?="))/;

/** Containers within containers. Lezer's cost grows with the square of this. */
const DEEPEST = 60;

/** The blocks that sites and notebooks add to CommonMark. HTML is left to the inline syntax: Markdown may be in it. */
export function blockSyntax(place: Place): MarkdownConfig {
  const { ahead } = place;
  const rest = (line: Line) => line.text.slice(line.pos);
  const position = (cx: BlockContext, line: Line) => place.blockStart + cx.lineStart + line.pos;

  /** A region that closes on its first line is inline syntax, and one that never closes is text. */
  const regionAt = (cx: BlockContext, line: Line) => {
    const start = position(cx, line);
    if (!"$\\<{`~".includes(line.text[line.pos])) return undefined;
    // A tag is looked into up to there.
    if (line.text[line.pos] === "<") ahead.find(BLANK_LINE, start);
    for (const region of line.indent - line.baseIndent >= 4 ? [...REGIONS, INDENTED_FENCE] : REGIONS) {
      const opener = ahead.match(region.opener, start);
      const closer = opener && ahead.find(new RegExp(region.closer(opener[1]), "gi"), start + opener[0].length);
      if (!closer || closer.end <= ahead.lineEnd(start)) continue;
      // Else a half-typed $$ would turn all later math and prose inside out.
      if (region.node === "MathBlock" && closer.start > (ahead.find(BLANK_LINE, start)?.start ?? Infinity)) continue;
      return { node: region.node, end: closer.end - place.blockStart };
    }
    return undefined;
  };

  /** Adds a node up to `end`, and what is left of its last line as a paragraph. */
  const take = (cx: BlockContext, line: Line, node: string, end: number) => {
    const start = cx.lineStart + line.pos;
    while (cx.lineStart + line.text.length < end && cx.nextLine()) {}
    const tail = line.text.slice(end - cx.lineStart);
    cx.addElement(cx.elt(node, start, end));
    if (tail.trim()) cx.addElement(cx.elt("Paragraph", end, end + tail.length, cx.parser.parseInline(tail, end)));
    cx.nextLine();
    return true;
  };

  const wholeLine = (name: string, test: (cx: BlockContext, line: Line) => boolean): BlockParser => ({
    name,
    before: "FencedCode",
    parse: (cx, line) => test(cx, line) && take(cx, line, name, cx.lineStart + line.text.length),
  });
  const isDivision = (_: BlockContext, line: Line) => line.text.startsWith(":::", line.pos);

  const parseBlock: BlockParser[] = [
    wholeLine("PlainLine", (cx) => cx.depth > DEEPEST),
    { ...wholeLine("Division", isDivision), endLeaf: isDivision },
    {
      name: "Region",
      before: "FencedCode",
      parse(cx, line) {
        const region = regionAt(cx, line);
        return region !== undefined && take(cx, line, region.node, region.end);
      },
      endLeaf: (cx, line) => regionAt(cx, line) !== undefined,
    },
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
      ...["MathBlock", "RawBlock", "PlainLine", "Division", "Titled"].map((name) => ({ name, block: true })),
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
