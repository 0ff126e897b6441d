import { LIMITS, longParagraph } from "../check/limits";
import type { Report } from "../check/report";
import { SETTINGS } from "../project/schema";
import { LONGEST_WORD } from "../spelling/pieces";
import { applyEdits, overlaps, type Span } from "../text/span";
import { inOrder } from "./in-order";
import type { Session } from "./session";
import { printVerbatim, warn } from "./terminal";

const LINES_AT_ONCE = 16;
/** A line is dense with spacing errors when it has this many, and they touch this share of its characters. */
const DENSE = { errors: 2, share: 0.1 };
/** Words run together beyond what the detector reads as one. */
const UNREAD_RUN = new RegExp(`[a-z]{${LONGEST_WORD + 1},}`, "g");
/** One finding may hold several: each needless space, and about one missing space in every ten letters. */
const SPACING_ERROR = / |\S{10}/g;

export function detect(session: Session, { sequence }: { readonly sequence?: boolean }): Promise<void> {
  return eachLine(async (line) => {
    const { findings } = await checkLine(session, line);
    const labels = sequence
      ? [findings.length > 0]
      : wordsOf(line).map((word) => findings.some((finding) => overlaps(finding, word)));
    return `${labels.map(Number).join(" ")}\n`;
  });
}

export function correct(session: Session, { beam }: { readonly beam?: number }): Promise<void> {
  return eachLine(async (line, ending) => {
    let report = await checkLine(session, line);
    if (isDense(report)) report = await checkLine(session, await session.checker.speller.repair(line));
    // At the detector's priority: a more urgent job would interrupt the next line's detection and waste it.
    const fixes = await report.fixes(report.findings, { beam, priority: "background" });
    const edits = fixes.flatMap(([first]) => first?.edits ?? []);
    return applyEdits(report.source, edits) + ending;
  });
}

export function repair(session: Session): Promise<void> {
  return eachLine(async (line, ending) => {
    const isText = /\S/.test(line) && !isTooLong(line);
    return (isText ? await session.checker.speller.repair(line) : line) + ending;
  });
}

function checkLine({ checker, flags }: Session, line: string): Promise<Report> {
  return checker.checkLine(line, flags.sensitivity ?? SETTINGS.sensitivity.schema.default);
}

function isDense({ findings, source }: Report): boolean {
  const spacing = findings.filter(({ kind }) => kind === "whitespace").map(({ text }) => text);
  const stretches = [...spacing, ...(source.match(UNREAD_RUN) ?? [])];
  const errors = stretches.flatMap((text) => text.match(SPACING_ERROR) ?? [text]);
  return errors.length >= DENSE.errors && stretches.join("").length >= DENSE.share * source.length;
}

function isTooLong(line: string): boolean {
  return line.length > LIMITS.paragraphLength;
}

function wordsOf(line: string): Span[] {
  return Array.from(line.matchAll(/\S+/g), ({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

/** Prints one answer for each line of standard input, in order, without waiting for the input to end. */
async function eachLine(answer: (line: string, ending: string) => Promise<string>): Promise<void> {
  let number = 0;
  const answers = inOrder(readLines(), LINES_AT_ONCE, async (read) => {
    const line = read.replace(/\r$/, "");
    number++;
    if (isTooLong(line)) warn(`line ${number}: ${longParagraph(0).message}`);
    return { text: await answer(line, `${read.slice(line.length)}\n`) };
  });
  try {
    for await (const { text } of answers) await printVerbatim(text);
  } finally {
    // After an error, a writer that keeps its end open must not keep this process alive.
    process.stdin.destroy();
  }
}

/** Only a line feed ends a line, so that the output lines up with the input for `paste` and `wc`. */
async function* readLines(): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (bytes?: Buffer) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new Error("standard input is not valid UTF-8");
    }
  };
  let unfinished = "";
  for await (const bytes of process.stdin) {
    const lines = decode(bytes).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
    if (unfinished.length > LIMITS.fileBytes) {
      throw new Error(`a line of standard input is longer than the limit of ${LIMITS.fileBytes / 1e6} MB`);
    }
  }
  unfinished += decode();
  if (unfinished) yield unfinished;
}
