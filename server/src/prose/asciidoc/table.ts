import type { Span } from "../../text/span";
import { enforceLimit } from "../limits";
import { type AsciidocAttribute, attribute } from "./attributes";

export interface StyledCell extends Span {
  /** A letter: "a" for blocks, "l" and "m" for code, and others for text. */
  readonly style: string;
}

/** What may precede a bar, as "2.3+^a" does: how often the cell repeats or how far it spans, its alignment and its style. */
const CELL_SPECIFIER = /(?<=^|\s)(?:(\d{0,3})(?:\.(\d{1,3}))?([+*]))?[<^>]?(?:\.[<^>])?([adehlms])?$/;
const MOST_COLUMNS = 100;

/** The cells in the lines between a table's delimiters. `sign` is the first character of a delimiter. */
export function tableCells(
  source: string,
  body: Span,
  sign: string,
  attributes: readonly AsciidocAttribute[],
): StyledCell[] {
  const format = attribute(attributes, "format") ?? { ",": "csv", ":": "dsv" }[sign] ?? "psv";
  const given = attribute(attributes, "separator")?.replace("\\t", "\t");
  const separator = given || ({ csv: ",", dsv: ":", tsv: "\t" }[format] ?? sign);
  // A separator in a comment starts no cell.
  const text = source.slice(body.start, body.end).replace(/^\/\/(?!\/).*/gm, (line) => " ".repeat(line.length));
  const styles = columnStyles(attribute(attributes, "cols") ?? "");
  let inHeader = hasHeader(text, attributes) ? styles.length : 0;
  const cells: StyledCell[] = [];
  // For each column, how many more rows a cell covers.
  const covered = styles.map(() => 0);
  let column = 0;
  const add = (start: number, end: number, [, across, down, kind, own]: readonly (string | undefined)[] = []) => {
    for (let tries = 0; tries < MOST_COLUMNS && covered[column] > 0; tries++) advance(0);
    const cell = {
      start: body.start + start,
      end: body.start + end,
      style: own ?? (inHeader > 0 ? "" : (styles[column] ?? "")),
    };
    enforceLimit("marksInBlock", cells.push(cell));
    for (let count = Math.min(Number(across || 1), styles.length); count > 0; count--)
      advance(kind === "+" ? Number(down ?? 1) : 1);
  };
  const advance = (rows: number) => {
    covered[column] = Math.max(covered[column], rows) - 1;
    column = (column + 1) % styles.length;
    inHeader--;
  };

  if (format !== "psv") {
    const sign = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const values = new RegExp(`(?<=^|${sign})(?: {0,9}"([^"]{0,5000})"|([^${sign}\\n]*))`, "dgm");
    for (const { indices } of text.replaceAll("\t\n", " \n").matchAll(values)) {
      const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
      if (text.slice(start, end).trim() || text[start - 1] === separator || text[end] === separator) add(start, end);
    }
    return cells;
  }
  let open: { start: number; specifier: RegExpExecArray | undefined } | undefined;
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    if (text[at - 1] === "\\") continue;
    const specifier = CELL_SPECIFIER.exec(text.slice(Math.max(0, at - 16), at)) ?? undefined;
    if (open) add(open.start, Math.max(open.start, at - (specifier?.[0].length ?? 0)), open.specifier);
    open = { start: at + separator.length, specifier };
  }
  if (open) add(open.start, text.length, open.specifier);
  return cells;
}

/** The styles of the columns do not hold in a header row. A first line with a blank one after it is such a row. */
function hasHeader(text: string, attributes: readonly AsciidocAttribute[]): boolean {
  const options = attributes.flatMap(({ name, value }) => (/^(?:0|opts|options)$/.test(name) ? value : [])).join();
  return /\bheader\b/.test(options) || (!/\bnoheader\b/.test(options) && /^[ \t]*\S.*\n\t?\n/.test(text));
}

function columnStyles(columns: string): string[] {
  if (/^\d*$/.test(columns)) return [];
  const styles = columns.split(/[,;]/).flatMap((column) => {
    const count = Math.min(Number(/^\s*(\d+)\*/.exec(column)?.[1] ?? 1), MOST_COLUMNS);
    return Array<string>(count).fill(/[a-z]$/.exec(column.trim())?.[0] ?? "");
  });
  return styles.slice(0, MOST_COLUMNS);
}
