import { type Edit, overlaps, type Span } from "../text/span";
import { type Block, type Reader, type Reading, readBlocks } from "./blocks";
import { type Directive, disabledSpans, withoutDisabled } from "./directives";
import { editsInBlock } from "./edits";
import type { Format } from "./format";
import { type LatexContext, latexContext } from "./latex/context";
import { latexReader } from "./latex/reader";
import { Lookahead } from "./lookahead";
import { markdownReader } from "./markdown/reader";
import { extractNotebook } from "./notebook";
import type { Paragraph, Prose } from "./paragraph";
import { type Passage, spanInBlock } from "./passage";
import { plainReader } from "./plain";

export interface ExtractOptions {
  /** Used by LaTeX alone. */
  readonly latex?: LatexContext;
  /** The result for an earlier text of the same document. It changes the cost, never the result. */
  readonly previous?: Prose;
}

const readings = new WeakMap<Prose, Reading>();

/** Never throws, except for a notebook that is not JSON. */
export function extract(source: string, format: Format, { latex, previous }: ExtractOptions = {}): Prose {
  if (format === "notebook") return extractNotebook(source, (cell) => extract(cell, "markdown"));
  // Readers know one line ending, and no offset moves.
  const ahead = new Lookahead(source.split("\r\n").join("\t\n").replaceAll("\r", "\n"));
  let reader: Reader & { readonly links?: readonly string[] };
  if (format === "latex") reader = latexReader(ahead, latex ?? latexContext());
  else if (format === "markdown" || format === "mdx") reader = markdownReader(ahead, format);
  else reader = plainReader(ahead, format);
  const reading = readBlocks(ahead, reader, previous && readings.get(previous));
  const prose = { ...assemble(reading), links: reader.links ?? [] };
  readings.set(prose, reading);
  return prose;
}

function assemble({ source, start, blocks }: Reading): Omit<Prose, "links"> {
  const directives: Directive[] = [];
  const code: string[] = [];
  const linkedNames: string[] = [];
  let offset = start;
  for (const block of blocks) {
    for (const one of block.directives) directives.push({ ...one, start: one.start + offset, end: one.end + offset });
    for (const text of block.code) code.push(text);
    for (const name of block.linkedNames) linkedNames.push(name);
    offset += block.length;
  }

  const disabled = disabledSpans(source, directives);
  const paragraphs: Paragraph[] = [];
  offset = start;
  for (const block of blocks) {
    for (const whole of block.passages) {
      const passage = disabled.length > 0 ? withoutDisabled(whole, offset, disabled) : whole;
      if (passage) paragraphs.push(new PlacedPassage(passage, source, block, offset));
    }
    offset += block.length;
  }
  return { paragraphs, code, linkedNames, words: directives.flatMap((directive) => directive.words) };
}

/** Thousands are made for each edit, so it computes nothing until asked. */
class PlacedPassage implements Paragraph {
  constructor(
    private readonly passage: Passage,
    private readonly source: string,
    private readonly block: Block,
    private readonly offset: number,
  ) {}

  get text(): string {
    return this.passage.text;
  }

  get quoted(): boolean {
    return this.passage.quoted;
  }

  get span(): Span {
    return this.sourceSpan({ start: 0, end: this.text.length });
  }

  sourceSpan(span: Span): Span {
    return this.placed(spanInBlock(this.passage, span));
  }

  sourceEdits(edit: Edit): Edit[] | undefined {
    const block = this.source.slice(this.offset, this.offset + this.block.length);
    // Respelling the text of "[a link]" would part it from its definition.
    const label = this.block.labels.find((span) => overlaps(span, spanInBlock(this.passage, edit)));
    const name = label && block.slice(label.start, label.end).replace(/\s+/g, " ").toLowerCase();
    if (name && this.source.toLowerCase().includes(`${name}:`)) return undefined;
    return editsInBlock(this.passage, block, edit)?.map((one) => ({ ...this.placed(one), text: one.text }));
  }

  private placed({ start, end }: Span): Span {
    return { start: start + this.offset, end: end + this.offset };
  }
}
