import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Span } from "../../text/span";
import { extractWith } from "../extract";
import { markdownReader } from "../markdown/reader";
import { NO_PROSE, type Paragraph, type Prose } from "../paragraph";

/** The prose of a Jupyter notebook's Markdown cells, with ranges in its JSON. */
export function extractNotebook(json: string): Prose {
  const cells = readCells(json).map((cell): Prose => {
    const field = (name: string) => findNodeAtLocation(cell, [name]);
    const source = field("source");
    const lines = (source?.children ?? (source ? [source] : [])).filter((line) => line.type === "string");
    const text = lines.map((line) => line.value).join("");
    if (field("cell_type")?.value !== "markdown") return { ...NO_PROSE, code: [text] };
    const prose = extractWith((ahead) => markdownReader(ahead, "markdown"), text);
    const inJson = jsonSpans(json, lines);
    return { ...prose, paragraphs: prose.paragraphs.map((paragraph) => inNotebook(paragraph, inJson)) };
  });
  return {
    paragraphs: cells.flatMap((cell) => cell.paragraphs),
    words: cells.flatMap((cell) => cell.words),
    code: cells.flatMap((cell) => cell.code),
    linkedNames: cells.flatMap((cell) => cell.linkedNames),
    anchors: cells.flatMap((cell) => cell.anchors),
    links: [],
  };
}

function readCells(json: string): Node[] {
  if (json.trim() === "") return [];
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(json.replace(/^\ufeff/, " "), errors);
  } catch (cause) {
    throw new Error("not a notebook: its JSON is nested too deeply", { cause });
  }
  if (errors.length > 0) {
    throw new Error(`not a notebook: the JSON is broken in line ${json.slice(0, errors[0].offset).split("\n").length}`);
  }
  const cells = root && findNodeAtLocation(root, ["cells"]);
  if (cells?.type !== "array") throw new Error('not a notebook of format 4: it has no list of "cells"');
  return cells.children ?? [];
}

/** Maps spans of the joined strings to spans of the JSON. */
function jsonSpans(json: string, strings: readonly Node[]): (span: Span) => Span {
  const width = (at: number) => (json[at] !== "\\" ? 1 : json[at + 1] === "u" ? 6 : 2);
  const starts: number[] = [];
  for (const { offset, length } of strings) {
    for (let at = offset + 1; at < offset + length - 1; at += width(at)) starts.push(at);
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
    span: inJson(paragraph.span),
    sourceSpan: (span) => inJson(paragraph.sourceSpan(span)),
    sourceEdits: (edit) =>
      paragraph.sourceEdits(edit)?.map((one) => ({ ...inJson(one), text: JSON.stringify(one.text).slice(1, -1) })),
  };
}
