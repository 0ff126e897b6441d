import type { ParagraphRole } from "../paragraph";

export interface FunctionShape {
  /**
   * What a call is in the sentence around it.
   * - text, emphasis, quotation: its content.
   * - object: a placeholder.
   */
  readonly shows: "text" | "emphasis" | "quotation" | "object" | "nothing" | "space" | "break";
  /** What its content is otherwise. "unknown" is prose, unless it is one word in lower case. */
  readonly content: ParagraphRole | "code" | "unknown";
  /** Whether the function is not one of Typst's own, so that nothing says what it does with its content. */
  readonly isGuessed?: boolean;
}

/** A call whose arguments are being read. */
export interface TypstCall {
  readonly shape: FunctionShape;
  /** Whether its content goes on with the open paragraph. */
  inSentence: boolean;
  hasWritten?: boolean;
  language?: string;
}

const ROWS: [FunctionShape["shows"], FunctionShape["content"], string][] = [
  ["text", "item", "text link underline overline highlight smallcaps upper lower box"],
  ["emphasis", "item", "emph strong"],
  ["quotation", "text", "quote"],
  ["nothing", "text", "footnote place"],
  ["nothing", "code", "label metadata index"],
  ["space", "code", "h linebreak"],
  ["break", "code", "v parbreak pagebreak colbreak"],
  ["break", "heading", "heading title outline bibliography"],
  ["break", "cell", "table grid table.cell table.header table.footer grid.cell grid.header grid.footer"],
  ["break", "item", "list enum terms list.item enum.item terms.item"],
  ["break", "text", "figure block par align columns pad page"],
  ["object", "caption", "figure.caption"],
  ["object", "item", "strike"],
  ["object", "unknown", "rect square circle ellipse stack move scale rotate skew hide repeat"],
  ["object", "code", "raw cite ref sub super math.equation gls glspl acr acrpl ac acp unit qty num ce"],
  ["object", "code", "regex eval read image json yaml toml csv xml panic assert assert.eq assert.ne"],
];

const SHAPES = new Map(
  ROWS.flatMap(([shows, content, names]) => names.split(" ").map((name) => [name, { shows, content }] as const)),
);

export function shapeOfFunction(name: string): FunctionShape {
  const known = SHAPES.get(name.replace(/^std\.|\.with$/, ""));
  if (known) return known;
  // The arguments of a string's or a dictionary's methods are data.
  if (/\.(?:at|contains|(?:starts|ends)-with|find|position|match|matches|replace|split|trim|insert|remove)$/.test(name))
    return { shows: "object", content: "code" };
  if (/link$/.test(name)) return { shows: "text", content: "item", isGuessed: true };
  if (/(?:foot|side|margin|end)-?note$|^todo$/.test(name))
    return { shows: "nothing", content: "text", isGuessed: true };
  return { shows: "object", content: "unknown", isGuessed: true };
}

/** The text of a symbol that may stand inside a word or between two, such as "sym.hyph.soft". */
export function textOfSymbol(name: string): string | undefined {
  const symbol = /^(?:std\.)?sym\.(.+)$/.exec(name)?.[1] ?? "";
  if (/^(?:hyph\.soft|wj|zws|zwn?j)$/.test(symbol)) return "";
  if (/^space\b/.test(symbol)) return " ";
  return /^hyph(?:\.(?:minus|nobreak))?$/.test(symbol) ? "-" : SYMBOLS.get(symbol);
}
const SYMBOLS = new Map(Object.entries({ "dash.en": "–", "dash.em": "—", "quote.single": "'", "quote.r.single": "’" }));

/** The named arguments that are prose also as strings, and those that are none even as content. */
export function roleOfArgument(name: string): ParagraphRole | "code" | undefined {
  if (/^(?:sub|short-)?title$/.test(name)) return "heading";
  if (/^(?:caption|alt|description)$/.test(name)) return "caption";
  if (/^(?:abstract|summary)$/.test(name)) return "text";
  return /^(?:authors?|attribution|name|email|affiliations?|key|short|font|path|id)$/.test(name) ? "code" : undefined;
}
