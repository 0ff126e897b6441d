// Runs pandoc, and sorts its syntax tree into prose and markup.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Parsed } from "../../parser";

/** A macro that calls itself can keep pandoc busy for ever. */
const TIMEOUT_MS = 120_000;
/** The keys of a document's metadata whose values are printed as text. */
const PRINTED = /^(?:(?:sub|page)?title|abstract|description|summary|dedication)$/;

/** Reads source that pandoc has left raw, or gives undefined where that is markup. */
type RawReader = (raw: string) => Parsed | undefined;

/** `home` is the folder of the parser for LaTeX. The result is undefined if pandoc refuses the source. */
export function readWithPandoc(home: string, format: string, source: string, readRaw?: RawReader): Parsed | undefined {
  const lib = join(home, ".venv/lib");
  const program = join(lib, readdirSync(lib)[0], "site-packages/pypandoc/files/pandoc");
  const { status, stdout, stderr, error } = spawnSync(program, ["--sandbox", "--from", format, "--to", "json"], {
    input: source,
    encoding: "utf8",
    maxBuffer: Infinity,
    timeout: TIMEOUT_MS,
  });
  if (error && "code" in error && error.code === "ENOENT") throw error;
  if (status !== 0) return undefined;
  const { meta, blocks } = JSON.parse(stdout);
  const sorted = new SortedTree(readRaw);
  for (const [key, value] of Object.entries(meta)) {
    if (PRINTED.test(key)) sorted.add(value);
    else sorted.markup.push(key, JSON.stringify(value));
  }
  sorted.add(blocks);
  const errors = stderr.split("\n").filter(Boolean);
  return { prose: sorted.prose, markup: sorted.markup, errors: errors.map((line) => line.replace(/ column \d+/g, "")) };
}

class SortedTree {
  readonly prose = [""];
  readonly markup: string[] = [];

  constructor(private readonly readRaw?: RawReader) {}

  add(node: unknown): void {
    if (typeof node !== "object" || node === null) {
      this.markup.push(String(node));
      return;
    }
    if (!("t" in node)) {
      for (const child of Object.values(node)) this.add(child);
      return;
    }
    const { t: type, c: content } = node as { t: string; c?: unknown };
    if (type === "Str" || type === "Space" || type === "SoftBreak") {
      this.prose[this.prose.length - 1] += content ?? " ";
      return;
    }
    this.markup.push(type);
    this.endText();
    const raw = type === "RawBlock" ? this.readRaw?.((content as string[])[1]) : undefined;
    if (raw) {
      this.prose.push(...raw.prose);
      this.markup.push(...raw.markup);
    }
    // A citation also holds its own source, as the text to show where there is no bibliography.
    else if (type === "Cite") this.add((content as unknown[])[0]);
    else if (content !== undefined) this.add(content);
    this.endText();
  }

  private endText(): void {
    if (this.prose.at(-1)) this.prose.push("");
  }
}
