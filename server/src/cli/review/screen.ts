// What the review shows. Each function gives whole lines, fitted to the terminal's width.

import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { ChosenFix, Fix } from "../../check/finding";
import { withSureness } from "../../check/sureness";
import { clip, colorsFor, printable } from "../terminal";
import type { Question } from "./round";
import { deletionIn, isInText, type MarkedText, proseAround, sourceLines } from "./sentence";

/** In columns. Longer lines are hard to read, however wide the terminal is. */
const WIDEST = 110;
const NARROWEST = 30;
const MOST_LISTED_PLACES = 20;
/** In UTF-16 units, on each side of the word in a list of places. */
const GLIMPSE = 28;

const colors = colorsFor(process.stderr);

/** A key, with a few words on what it does. */
export type KeyOffer = readonly [key: string, does: string];

const HELP: readonly KeyOffer[] = [
  ["y", "take the first suggestion; not offered where that is more likely wrong than right"],
  ["1-5", "take the suggestion with this number"],
  ["n", "skip this finding; the next check reports it again"],
  ["e", "type your own replacement"],
  ["i", "ignore it here for good, by an entry in .misprint-ignore"],
  ["a", "allow the word everywhere, by an entry in .misprint-words"],
  ["*", "list all findings like this one, and answer once for them"],
  ["b", "go back, and undo the last answer"],
  ["q", "save all answers and quit"],
  ["Ctrl-C", "quit without writing the fixes of the files that are not finished"],
];

/** The place, the message, the sentence in the source, and the sentence with the first suggestion. */
export function describeQuestion(
  { file, finding }: Question,
  { number, total }: { number: number; total: number },
  [first]: readonly Fix[],
  chosen: readonly ChosenFix[],
): string {
  const { line, character } = file.lines.position(finding.start);
  const place = colors.bold(`${printable(file.input.name)}:${line + 1}:${character + 1}`);
  const lines = isInText(finding) ? sourceLines(finding, file.lines) : [];
  const gutter = String(lines.at(-1)?.number).length + 2;
  const rows = lines.map((one) => passage(`${one.number}`.padStart(gutter), one.text, colors.red));
  if (first) {
    const [before, after] = proseAround(finding, file.found.text, chosen);
    const deletion = deletionIn(finding.word, first.text);
    const text: MarkedText = deletion
      ? [before + deletion[0], `[-${deletion[1]}-]`, deletion[2] + after]
      : [before, first.text, after];
    rows.push(passage("->".padStart(gutter), text, deletion ? colors.red : colors.green));
  }
  const message = `${printable(withSureness(finding))} ${colors.dim(`[${finding.kind}]`)}`;
  return `\n${place}  ${colors.cyan(`${number} of ${total}`)}\n${wrapAnsi(message, width())}\n${rows.join("")}`;
}

/** A suggestion in a few words. */
export function describeFix({ finding }: Question, { text }: Fix): string {
  const deleted = deletionIn(finding.word, text)?.[1];
  if (deleted !== undefined) return deleted.trim() ? `delete "${deleted.trim()}"` : "delete the space";
  return /^[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?$/u.test(text) ? text : `"${text}"`;
}

/** A line for each question, with a few words on both sides of its finding. */
export function listPlaces(questions: readonly Question[]): string {
  const lines = questions.slice(0, MOST_LISTED_PLACES).map(({ file, finding }) => {
    const [before, after] = proseAround(finding, file.found.text);
    const place = `${file.input.name}:${file.lines.position(finding.start).line + 1}:`;
    const lead = before.length > GLIMPSE ? `…${before.slice(-GLIMPSE).replace(/^\S*/, "")}` : before;
    const text = printable(lead) + colors.red(printable(finding.word)) + printable(clip(after, GLIMPSE));
    return `  ${colors.dim(printable(place))} ${text}\n`;
  });
  const more = questions.length - lines.length;
  return lines.join("") + (more > 0 ? `  and ${more} more\n` : "");
}

/** Offers side by side, with a new line only between two of them. The last line is left open, with room for a prompt. */
export function listOffers(offers: readonly KeyOffer[], lead = ""): string {
  const lines = [lead];
  for (const [key, does] of offers) {
    const offer = `${colors.bold(colors.blue(`[${key}]`))} ${clip(printable(does), NARROWEST + 20)}  `;
    if (lines.at(-1) && stringWidth(lines.at(-1) + offer) > width() - 1) lines.push("");
    lines[lines.length - 1] += offer;
  }
  return lines.map((line) => line.trimEnd()).join("\n");
}

export function describeKeys(): string {
  return HELP.map(([key, does]) => `  ${colors.bold(colors.blue(key.padEnd(6)))} ${does}\n`).join("");
}

/** Wraps a text beside its label. Without colour, carets show the marked part. */
function passage(label: string, parts: MarkedText, paint: (text: string) => string): string {
  // The library composes accents, which would move the marked part.
  const [before, marked, after] = parts.map((part) => printable(part).normalize());
  const blank = " ".repeat(label.length);
  const rows = wrapAnsi(before + marked + after, width() - label.length - 3, { hard: true, trim: false }).split("\n");
  let offset = 0;
  const lines = rows.map((row, index) => {
    const [start, end] = [before.length, before.length + marked.length].map((at) => Math.max(0, at - offset));
    offset += row.length;
    const [lead, part] = [row.slice(0, start).trimStart(), row.slice(start, end)];
    const shown = lead + (part && colors.bold(colors.underline(paint(part)))) + row.slice(end);
    const carets = `${blank} | ${" ".repeat(stringWidth(lead))}${"^".repeat(stringWidth(part))}\n`;
    const line = `${colors.dim(`${index === 0 ? label : blank} |`)} ${part ? shown : shown.trimStart()}\n`;
    return part && !colors.isColorSupported ? line + carets : line;
  });
  return lines.join("");
}

function width(): number {
  return Math.max(NARROWEST, Math.min(WIDEST, (process.stderr.columns || 80) - 1));
}
