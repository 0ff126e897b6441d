import { visit } from "jsonc-parser";
import type { Span } from "../../text/span";
import { extractWith } from "../extract";
import { enforceLimit, Tally } from "../limits";
import { markdownReader } from "../markdown/reader";
import { NO_PROSE, type Paragraph, type Prose } from "../paragraph";
import { sumPassedOver } from "../passed-over";

interface NotebookCell {
  isMarkdown: boolean;
  text: string;
  /** The strings of its source in the JSON, without their quotation marks. */
  readonly strings: Span[];
}

/** The prose of a Jupyter notebook's Markdown cells, with ranges in its JSON. */
export function extractNotebook(json: string): Prose {
  const tally = new Tally();
  const cells = readCells(json).map(({ isMarkdown, text, strings }): Prose => {
    if (!isMarkdown) return { ...NO_PROSE, code: [text] };
    const prose = extractWith((ahead) => markdownReader(ahead, "markdown"), text, undefined, tally);
    const inJson = jsonSpans(json, strings);
    return { ...prose, paragraphs: prose.paragraphs.map((paragraph) => inNotebook(paragraph, inJson)) };
  });
  return {
    paragraphs: cells.flatMap((cell) => cell.paragraphs),
    words: cells.flatMap((cell) => cell.words),
    code: cells.flatMap((cell) => cell.code),
    linkedNames: cells.flatMap((cell) => cell.linkedNames),
    passedOver: sumPassedOver(cells.map((cell) => cell.passedOver)),
    inputs: cells.flatMap((cell) => cell.inputs),
    links: [],
  };
}

/** It builds no tree, because the outputs of one plot may hold millions of numbers. */
function readCells(json: string): NotebookCell[] {
  if (json.trim() === "") return [];
  const cells: NotebookCell[] = [];
  let hasCells = false;
  let depth = 0;
  let lines = 0;
  try {
    visit(json.replace(/^\ufeff/, " "), {
      onObjectBegin: () => void depth++,
      onObjectEnd: () => void depth--,
      onArrayBegin(_offset, _length, _line, _column, path) {
        if (++depth === 2 && path()[0] === "cells") hasCells = true;
      },
      onArrayEnd: () => void depth--,
      onLiteralValue(value, offset, length, _line, _column, path) {
        const [list, index, field] = typeof value === "string" && depth <= 4 ? path() : [];
        if (list !== "cells" || typeof index !== "number") return;
        enforceLimit("notebookCells", index + 1);
        cells[index] ??= { isMarkdown: false, text: "", strings: [] };
        if (field === "cell_type") cells[index].isMarkdown = value === "markdown";
        if (field !== "source") return;
        enforceLimit("pieces", ++lines);
        cells[index].text += value;
        cells[index].strings.push({ start: offset + 1, end: offset + length - 1 });
      },
      onError(_error, _offset, _length, line) {
        throw new Error(`not a notebook: the JSON is broken in line ${line + 1}`);
      },
    });
  } catch (cause) {
    throw cause instanceof RangeError ? new Error("not a notebook: its JSON is nested too deeply", { cause }) : cause;
  }
  if (!hasCells) throw new Error('not a notebook of format 4: it has no list of "cells"');
  return cells.filter(Boolean);
}

/** Maps spans of the joined strings to spans of the JSON. */
function jsonSpans(json: string, strings: readonly Span[]): (span: Span) => Span {
  const width = (at: number) => (json[at] !== "\\" ? 1 : json[at + 1] === "u" ? 6 : 2);
  const starts: number[] = [];
  for (const { start, end } of strings) {
    for (let at = start; at < end; at += width(at)) starts.push(at);
  }
  return ({ start, end }) => {
    const last = end > 0 ? starts[end - 1] + width(starts[end - 1]) : starts[0];
    return { start: start < end ? starts[start] : last, end: last };
  };
}

function inNotebook(paragraph: Paragraph, inJson: (span: Span) => Span): Paragraph {
  return {
    text: paragraph.text,
    quoted: paragraph.quoted,
    role: paragraph.role,
    setApart: (span) => paragraph.setApart(span),
    isGuessed: (span) => paragraph.isGuessed(span),
    span: inJson(paragraph.span),
    sourceSpan: (span) => inJson(paragraph.sourceSpan(span)),
    sourceEdits: (edit) =>
      paragraph.sourceEdits(edit)?.map((one) => ({ ...inJson(one), text: JSON.stringify(one.text).slice(1, -1) })),
  };
}
