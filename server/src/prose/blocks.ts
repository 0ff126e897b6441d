import type { Span } from "../text/span";
import type { Directive } from "./directives";
import { Tally } from "./limits";
import type { Lookahead } from "./lookahead";
import type { MappedText } from "./mapped-text";
import { linkedNames } from "./technical-tokens";
import { type SetApart, Writer } from "./writer";

/** Reads one format, a block at a time. */
export interface Reader {
  /**
   * Changes with anything that blocks depend on besides their own text, so that no block is reused across such a
   * change.
   */
  readonly key: string;
  /** The other files that the source names, if its format loads any as context. */
  readonly links?: readonly string[];
  /** The language of the whole source, where something outside its blocks declares one. */
  readonly language?: string;
  /**
   * Writes the block at `start` and returns its end. It never looks behind `start`, and looks past the end only through
   * the `Lookahead` that it was made with, or by less than `PEEK`. Only the first block may differ for being first.
   */
  read(start: number, out: Writer, first: boolean): number;
}

/** A stretch of source that reads the same wherever it stands. Offsets count from its start. */
export interface Block {
  readonly length: number;
  /** How much of the source it depends on, which may be more than its length. */
  readonly reach: number;
  /** How many segments, directives and names it holds, which counts against the limit on a file's pieces. */
  readonly pieces: number;
  readonly texts: readonly MappedText[];
  readonly code: readonly string[];
  readonly linkedNames: readonly string[];
  readonly directives: readonly Directive[];
  readonly labels: readonly Span[];
  readonly setApart: readonly SetApart[];
  readonly blockQuotations: readonly Span[];
  readonly guessed: readonly Span[];
  readonly openBlocks: readonly Span[];
  readonly inputs: readonly string[];
}

/** A source as blocks that follow each other without gaps, from `start` on. */
export interface ParsedSource {
  readonly source: string;
  readonly key: string;
  readonly start: number;
  readonly blocks: readonly Block[];
}

/** In UTF-16 units. */
const PEEK = 32;

/** Reads only the blocks that the change since `previous` can have touched. It throws past a limit. */
export function readBlocks(
  ahead: Lookahead,
  reader: Reader,
  previous?: ParsedSource,
  tally = new Tally(),
): ParsedSource {
  const { source } = ahead;
  const start = source.startsWith("\ufeff") ? 1 : 0;
  const old = previous?.key === reader.key && previous.start === start ? previous : { source: "", blocks: [] };
  const { prefix, suffix } = sharedEnds(old.source, source);
  const blocks: Block[] = [];
  let oldIndex = 0;
  let oldStart = start;
  for (let position = start; position < source.length; ) {
    const afterChange = position >= source.length - suffix;
    const wanted = afterChange ? position + old.source.length - source.length : Math.min(position, prefix);
    while (oldIndex < old.blocks.length && oldStart < wanted) oldStart += old.blocks[oldIndex++].length;
    const first = position === start;
    let block = oldStart === wanted && first === (oldIndex === 0) ? old.blocks.at(oldIndex) : undefined;
    if (!block || !(afterChange || position + block.reach <= prefix)) block = readBlock(ahead, reader, position, first);
    tally.add(Math.max(1, block.texts.length), block.pieces);
    blocks.push(block);
    position += block.length;
  }
  return { source, key: reader.key, start, blocks };
}

function readBlock(ahead: Lookahead, reader: Reader, start: number, first: boolean): Block {
  const out = new Writer(ahead.source, start);
  ahead.reach = 0;
  const end = reader.read(start, out, first);
  out.break();
  const source = ahead.source.slice(start, end);
  const names = linkedNames(source);
  const words = out.directives.reduce((sum, { words }) => sum + 1 + words.length, 0);
  return {
    length: end - start,
    reach: Math.max(end, ahead.reach) + PEEK - start,
    pieces: out.pieces + out.code.length + names.length + out.guessed.length + out.inputs.length + words,
    texts: compact(out.texts.sort((a, b) => a.segments[0].start - b.segments[0].start)),
    code: compact(out.code),
    linkedNames: compact(names),
    directives: compact(out.directives),
    labels: compact(out.labels),
    setApart: compact(out.setApart),
    blockQuotations: compact(out.blockQuotations.sort((a, b) => a.start - b.start)),
    guessed: compact(out.guessed),
    openBlocks: compact(out.openBlocks),
    inputs: compact(out.inputs),
  };
}

const NONE: readonly never[] = [];

/** Saves memory: empty lists share one array, and a copy drops the spare room that a grown array keeps. */
function compact<Item>(list: Item[]): readonly Item[] {
  return list.length === 0 ? NONE : list.slice();
}

/** The lengths of the common start and end. Comparing slices leaves the work to native code. */
function sharedEnds(a: string, b: string): { prefix: number; suffix: number } {
  const shared = (most: number, slice: (text: string, from: number, to: number) => string) => {
    let length = 0;
    for (let step = 4096; step >= 1; step /= 8) {
      while (length + step <= most && slice(a, length, length + step) === slice(b, length, length + step))
        length += step;
    }
    return length;
  };
  const shorter = Math.min(a.length, b.length);
  const prefix = shared(shorter, (text, from, to) => text.slice(from, to));
  const suffix = shared(shorter - prefix, (text, from, to) => text.slice(text.length - to, text.length - from));
  return { prefix, suffix };
}
