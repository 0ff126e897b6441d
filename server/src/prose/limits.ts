/** They bound the memory that reading one file takes, and lie well above a real book. */
export const PROSE_LIMITS = {
  /** Each heading, item, cell, and block of code or of other markup counts as one. */
  paragraphs: 200_000,
  /** Line breaks, pieces of markup, and the runs of text between them. */
  pieces: 2_000_000,
  /** In a Markdown table, nested list or other block. Each further bullet in a line counts as one. */
  linesInBlock: 100_000,
  /** Characters that may start markup, in one such block. */
  marksInBlock: 500_000,
  notebookCells: 20_000,
} as const;

const UNITS: Readonly<Record<keyof typeof PROSE_LIMITS, string>> = {
  paragraphs: "paragraphs, items and cells for a file",
  pieces: "pieces of text and markup for a file",
  linesInBlock: "lines for one table, list or block",
  marksInBlock: "marks for one table, list or block",
  notebookCells: "cells for a notebook",
};

/** The message reads well after the file's name and a colon. */
export class PastLimit extends Error {}

export function enforceLimit(name: keyof typeof PROSE_LIMITS, count: number): void {
  if (count <= PROSE_LIMITS[name]) return;
  throw new PastLimit(`not checked: past the limit of ${PROSE_LIMITS[name].toLocaleString("en-US")} ${UNITS[name]}`);
}

/** What has been read of one file so far. */
export class Tally {
  private paragraphs = 0;
  private pieces = 0;

  add(paragraphs: number, pieces: number): void {
    this.paragraphs += paragraphs;
    this.pieces += pieces;
    enforceLimit("paragraphs", this.paragraphs);
    enforceLimit("pieces", this.pieces);
  }
}
