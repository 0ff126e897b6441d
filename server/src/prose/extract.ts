import { type Edit, merged, overlaps, type Span } from "../text/span";
import { type Block, type ParsedSource, type Reader, readBlocks } from "./blocks";
import { type Directive, disabledSpans, languageDirective, withoutDisabled } from "./directives";
import { editsInBlock } from "./edits";
import { isGenerated, isInLicenceHeader, isLegalWording } from "./guessed";
import type { Tally } from "./limits";
import { Lookahead } from "./lookahead";
import { firstIndex, type MappedText, spanInBlock } from "./mapped-text";
import type { Paragraph, ParagraphRole, Prose } from "./paragraph";
import { NOTHING_PASSED_OVER } from "./passed-over";

const parsedSources = new WeakMap<Prose, ParsedSource>();

/**
 * Runs a reader over a source, and throws past a limit. The result for an earlier text, `previous`, changes the cost but
 * never the result. The parts of one file share a `tally`.
 */
export function extractWith(
  makeReader: (ahead: Lookahead) => Reader,
  source: string,
  previous?: Prose,
  tally?: Tally,
): Prose {
  // Readers see only "\n". A carriage return becomes other white space of the same length, so offsets stay true.
  const ahead = new Lookahead(source.split("\r\n").join("\t\n").replaceAll("\r", "\n"));
  const reader = makeReader(ahead);
  const parsed = readBlocks(ahead, reader, previous && parsedSources.get(previous), tally);
  const prose = { ...assemble(parsed, reader.language), links: reader.links ?? [] };
  parsedSources.set(prose, parsed);
  return prose;
}

function assemble({ source, start, blocks }: ParsedSource, language?: string): Omit<Prose, "links"> {
  const directives: Directive[] = language ? [languageDirective(language, { start, end: start }, "document")] : [];
  const code: string[] = [];
  const linkedNames: string[] = [];
  const inputs: string[] = [];
  const guessed: Span[] = isGenerated(source) ? [{ start, end: source.length }] : [];
  const passedOver = { ...NOTHING_PASSED_OVER };
  let offset = start;
  for (const block of blocks) {
    for (const one of block.directives) directives.push({ ...one, start: one.start + offset, end: one.end + offset });
    for (const text of block.code) code.push(text);
    for (const name of block.linkedNames) linkedNames.push(name);
    for (const path of block.inputs) inputs.push(path);
    for (const span of block.guessed) guessed.push({ start: span.start + offset, end: span.end + offset });
    for (const span of block.openBlocks) passedOver.openBlock += span.end - span.start;
    offset += block.length;
  }

  const disabled = disabledSpans(source, directives);
  const declared = directives.filter(({ action }) => action === "foreign" || action === "english");
  const foreign = disabledSpans(source, declared);
  const whole = { source, guessed: merged(guessed) };
  const paragraphs: Paragraph[] = [];
  let quotedUntil = 0;
  offset = start;
  for (const block of blocks) {
    let next = 0;
    const openQuotations = (upTo: number) => {
      for (; next < block.blockQuotations.length && block.blockQuotations[next].start <= upTo; next++)
        quotedUntil = Math.max(quotedUntil, block.blockQuotations[next].end + offset);
    };
    for (const written of block.texts) {
      const first = written.segments[0].start;
      openQuotations(first);
      let mapped = disabled.length > 0 ? withoutDisabled(written, offset, disabled) : written;
      if (mapped !== written) {
        const cause = touches(foreign, { start: first + offset, end: first + offset + 1 }) ? "language" : "directive";
        passedOver[cause] += written.text.length - (mapped?.text.length ?? 0);
      }
      if (mapped && first + offset < quotedUntil) mapped = { ...mapped, quoted: true };
      if (mapped) paragraphs.push(new PlacedText(mapped, whole, block, offset));
    }
    openQuotations(Infinity);
    offset += block.length;
  }
  const words = directives.flatMap(({ action, words }) => (action === "words" ? words : []));
  return { paragraphs, code, linkedNames, passedOver, inputs, words };
}

/** The spans are in order and apart from each other. */
function touches(spans: readonly Span[], span: Span): boolean {
  const next = spans.at(firstIndex(spans.length, (index) => spans[index].end > span.start));
  return next !== undefined && overlaps(next, span);
}

/** Thousands are made for each edit, so it computes nothing until asked. */
class PlacedText implements Paragraph {
  private isLegal?: boolean;

  constructor(
    private readonly mapped: MappedText,
    private readonly whole: { readonly source: string; readonly guessed: readonly Span[] },
    private readonly block: Block,
    private readonly offset: number,
  ) {}

  get text(): string {
    return this.mapped.text;
  }

  get quoted(): boolean {
    return this.mapped.quoted;
  }

  get role(): ParagraphRole {
    return this.mapped.role;
  }

  setApart(span: Span): ReturnType<Paragraph["setApart"]> {
    const { start, end } = spanInBlock(this.mapped, span);
    const around = this.block.setApart.filter((one) => one.start <= start && end <= one.end);
    return (around.find((one) => one.as === "quotation") ?? around[0])?.as;
  }

  isGuessed(span: Span): boolean {
    const { source, guessed } = this.whole;
    this.isLegal ??= isLegalWording(this.text) || (this.role === "comment" && isInLicenceHeader(source, this.span));
    return this.isLegal || touches(guessed, this.sourceSpan(span));
  }

  get span(): Span {
    return this.sourceSpan({ start: 0, end: this.text.length });
  }

  sourceSpan(span: Span): Span {
    return this.placed(spanInBlock(this.mapped, span));
  }

  sourceEdits(edit: Edit): Edit[] | undefined {
    const { source } = this.whole;
    const block = source.slice(this.offset, this.offset + this.block.length);
    // Respelling the text of "[a link]" would part it from its definition, or from the heading of that name.
    const label = this.block.labels.find((span) => overlaps(span, spanInBlock(this.mapped, edit)));
    const name = label && block.slice(label.start, label.end).replace(/\s+/g, " ").toLowerCase();
    const targets = name ? [`${name}:`, `# ${name.slice(1, -1)}`] : [];
    if (targets.some((target) => source.toLowerCase().includes(target))) return undefined;
    return editsInBlock(this.mapped, block, edit)?.map((one) => ({ ...one, ...this.placed(one) }));
  }

  private placed({ start, end }: Span): Span {
    return { start: start + this.offset, end: end + this.offset };
  }
}
