import type { Line } from "@lezer/markdown";
import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import { BLANK_LINE, CODE_ELEMENT, CODE_SHORTCODE } from "./html";
import type { EmbeddedLatex } from "./latex";
import { mystDirective } from "./myst";

/** Lines that are not Markdown, from an opener at the start of a line to its closer. */
interface Region {
  readonly node: "MathBlock" | "RawBlock" | "CommentBlock";
  readonly opener: RegExp;
  readonly closer: (name: string) => string;
  /** Whether parsers let it run to the end of the document if it is not closed. */
  readonly runsOn?: boolean;
}

const IN_TAG = "(?:[^<>`\\n]|\\n(?![ \\t]*\\n)){0,500}";

const REGIONS: readonly Region[] = [
  { node: "MathBlock", opener: /\$\$/y, closer: () => String.raw`\$\$`, runsOn: true },
  { node: "MathBlock", opener: /\\\[(?=\s)/y, closer: () => String.raw`\\\]` },
  { node: "CommentBlock", opener: /%%(?![%a-z])/y, closer: () => "%%" },
  { node: "CommentBlock", opener: /<!--/y, closer: () => "-->", runsOn: true },
  { node: "CommentBlock", opener: /\{\/\*/y, closer: () => String.raw`\*/\}` },
  { node: "CommentBlock", opener: /\{%-? *comment\b/y, closer: () => String.raw`\{%-? *endcomment *-?%\}` },
  {
    node: "RawBlock",
    opener: new RegExp(String.raw`<(${CODE_ELEMENT}|textarea)(?=[\s>])(?!${IN_TAG}/>)`, "iy"),
    closer: (name) => `</${name}>`,
    runsOn: true,
  },
  // A template string in a component is code, and may hold blank lines.
  { node: "RawBlock", opener: new RegExp(`(?:<[A-Z]${IN_TAG}>?\\n?[ \\t]*)?\\{\``, "y"), closer: () => "`\\s*\\}" },
  { node: "RawBlock", opener: /<\?/y, closer: () => String.raw`\?>`, runsOn: true },
  { node: "RawBlock", opener: /<!\[CDATA\[/y, closer: () => String.raw`\]\]>`, runsOn: true },
  { node: "RawBlock", opener: /-{1,4}8<-+(?=[ \t]*\n)/y, closer: () => "-8<-+" },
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

/** A region that closes on its first line is inline syntax, and one that never closes is guessed to be text. */
export function findRegion(
  { ahead, latex, guessed }: { ahead: Lookahead; latex: EmbeddedLatex; guessed: Span[] },
  start: number,
  line: Line,
): { node: string; end: number } | undefined {
  const first = ahead.source[start];
  if (!"$\\<{`~%:-".includes(first)) return undefined;
  const blankLine = () => ahead.find(BLANK_LINE, start)?.start ?? Infinity;
  // A tag is looked into up to there.
  if (first === "<") blankLine();
  const found = (node: string, closer: Span | undefined) => {
    if (!closer || closer.end <= ahead.lineEnd(start)) return undefined;
    // Else a half-typed $$ would turn all later math and prose inside out.
    if (node !== "MathBlock" || closer.start <= blankLine()) return { node, end: closer.end };
    guessed.push({ start, end: closer.end });
    return undefined;
  };
  const environment = ahead.match(/\\begin\{([a-zA-Z]+\*?)\}/y, start)?.[1];
  if (environment) return found(latex.isMath(environment) ? "MathBlock" : "LatexBlock", latex.environmentEnd(start));
  const directive = first === ":" && mystDirective(ahead.source.slice(start, ahead.lineEnd(start)));
  if (directive)
    return directive.holdsProse ? undefined : found("FencedCode", fenceCloser(ahead, directive.fence, start, line));
  const regions = line.indent - line.baseIndent >= 4 ? [...REGIONS, INDENTED_FENCE] : REGIONS;
  for (const { node, opener, closer, runsOn } of regions) {
    const open = ahead.match(opener, start);
    if (!open) continue;
    const close = ahead.find(new RegExp(closer(open[1]), "gi"), start + open[0].length);
    if (!close && runsOn) guessed.push({ start, end: Infinity });
    const region = found(node, close);
    if (region) return region;
  }
  return undefined;
}

/** The line that closes a fence, from the line break before it. One that is indented further belongs to the content. */
export function fenceCloser(ahead: Lookahead, fence: string, start: number, line: Line): Span | undefined {
  return ahead.find(
    new RegExp(String.raw`\n[ \t>]{0,${line.pos + 3}}${fence[0]}{${fence.length},}[ \t]*(?=\n|$)`, "g"),
    start,
  );
}
