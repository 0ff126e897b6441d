import type { Span } from "../../text/span";
import { columnsOf } from "../adapters/columns";
import { enforceLimit } from "../limits";
import { lineOf, type RstLine, type RstLines, takeWhile } from "./lines";

export interface TableCell {
  readonly lines: RstLine[];
  /** The lines that must keep their width because another column follows, each with its padding. */
  readonly bounded: Span[];
}

export interface DrawnTable {
  readonly cells: readonly TableCell[];
  /** In lines. */
  readonly length: number;
  /** Whether its columns are out of line, so that Docutils rejects it and we can only guess at its cells. */
  readonly isMalformed: boolean;
}

const GRID_RULE = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+ [= ]*=$/;

/** The table that starts at a line, if one does. */
export function readTable(source: string, lines: RstLines, from: number, top: RstLine): DrawnTable | undefined {
  if (GRID_RULE.test(top.text)) return gridTable(source, lines, from);
  return SIMPLE_BORDER.test(top.text) ? simpleTable(source, lines, from, top) : undefined;
}

/** A function from a column of a line's text to its offset in the source. */
function offsets({ text, start, end }: RstLine): (column: number) => number {
  if (!/[^ -~]/.test(text)) return (column) => Math.min(start + Math.max(0, column), end);
  const table: number[] = [];
  let offset = start;
  for (const character of text) {
    for (let count = columnsOf(character); count > 0; count--) table.push(offset);
    offset += character.length;
  }
  return (column) => table[Math.max(0, column)] ?? end;
}

function gridTable(source: string, lines: RstLines, from: number): DrawnTable {
  const rows = takeWhile(lines, from, ({ text }) => /^[+|]/.test(text));
  const cells: TableCell[] = [];
  // A bar is a border only in a column where a rule above has a corner. Anywhere else it is text.
  const corners = new Set<number>();
  let open = new Map<number, TableCell>();
  let marks = 0;
  for (const row of rows) {
    const borders: { column: number; at: number }[] = [];
    let [column, done] = [0, 0];
    for (const { 0: mark, index } of row.text.matchAll(/[+|]/g)) {
      enforceLimit("marksInBlock", ++marks);
      column += columnsOf(row.text.slice(done, index));
      done = index;
      const isCorner = mark === "+" && /[-=]{2}/.test(row.text.slice(Math.max(0, index - 2), index + 3));
      if (isCorner || index === 0) corners.add(column);
      const isLast = index === row.text.length - 1;
      if (isCorner || isLast || index === 0 || (mark === "|" && corners.has(column)))
        borders.push({ column, at: row.start + index });
    }
    const above = open;
    open = new Map();
    borders.forEach(({ column, at }, index) => {
      const span = { start: at + 1, end: borders[index + 1]?.at ?? row.end };
      if (/^[-=]*$/.test(source.slice(span.start, span.end))) return;
      const cell = above.get(column) ?? { lines: [], bounded: [] };
      if (cell.lines.length === 0) cells.push(cell);
      cell.lines.push(lineOf(source, span.start, span.end));
      cell.bounded.push(span);
      open.set(column, cell);
    });
  }
  const width = columnsOf(rows[0].text);
  return { cells, length: rows.length, isMalformed: rows.some(({ text }) => columnsOf(text) !== width) };
}

function simpleTable(source: string, lines: RstLines, from: number, top: RstLine): DrawnTable {
  const columnsIn = ({ text }: RstLine) =>
    Array.from(text.matchAll(/\S+/g), ({ 0: run, index }) => ({ start: index, end: index + run.length }));
  const all = columnsIn(top);
  const cells: TableCell[] = [];
  let row: TableCell[] = [];
  let length = 1;
  let isMalformed = false;
  let marks = 0;
  for (let line = lines.at(from + 1); line; line = lines.at(from + length)) {
    const next = lines.at(from + length + 1);
    const shift = line.indent - top.indent;
    const place = offsets(line);
    // A line that follows a blank one and runs across the first gap is running text: the closing border is missing.
    const crosses = /\S/.test(source.slice(place(all[0].end - shift), place(all[1].start - shift)));
    if (crosses && !lines.at(from + length - 1)?.text) break;
    length++;
    if (/^(?:=[= ]*|-[- ]*-)$/.test(line.text)) {
      row = [];
      if (line.text[0] === "=" && !next?.text) break;
      continue;
    }
    // A rule below a row says which of its columns are joined.
    const columns = next && next.indent === top.indent && /^-[- ]*-$/.test(next.text) ? columnsIn(next) : all;
    if (line.text && shift < all[0].end) row = [];
    for (let index = 0; index < columns.length; index++) {
      const start = place(columns[index].start - shift);
      if (start === line.end && line.text) break;
      if (!line.text && index >= row.length) break;
      enforceLimit("marksInBlock", ++marks);
      const end = index + 1 < columns.length ? place(columns[index + 1].start - shift) : line.end;
      const splitsWord = (at: number) => at > line.start && at < line.end && /\S\S/.test(source.slice(at - 1, at + 1));
      if (!row[index]) {
        row[index] = { lines: [], bounded: [] };
        cells.push(row[index]);
      }
      isMalformed ||= index + 1 < columns.length && /\S/.test(source.slice(place(columns[index].end - shift), end));
      if (splitsWord(start) || splitsWord(end)) continue;
      const part = lineOf(source, start, end);
      row[index].lines.push({ ...part, indent: part.indent + Math.max(0, shift - columns[index].start) });
      if (index + 1 === columns.length) continue;
      // Text may not reach into the gap between columns.
      row[index].bounded.push({ start, end: Math.max(part.end, place(columns[index].end - shift)) });
    }
  }
  return { cells, length, isMalformed };
}

/** The values in the lines of a `csv-table`. One in quotes may run over several lines. */
export function csvCells(source: string, lines: readonly RstLine[]): RstLine[][] {
  const cells: RstLine[][] = [];
  let quoted = false;
  for (const line of lines) {
    if (!quoted) cells.push([]);
    let start = line.start;
    const add = (end: number) => {
      const part = lineOf(source, start, end);
      if (part.text || !line.text) cells.at(-1)?.push({ ...part, indent: 0 });
      start = end + 1;
    };
    for (const { 0: mark, index } of line.text.matchAll(/"+|,/g)) {
      if (mark === "," ? quoted : mark.length % 2 === 0) continue;
      add(line.start + index + (quoted ? mark.length - 1 : 0));
      if (mark === ",") enforceLimit("marksInBlock", cells.push([]));
      else quoted = !quoted;
    }
    add(line.end);
  }
  return cells;
}
