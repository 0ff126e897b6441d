// What makes prose only guessed in any format. Such text is checked, but never fixed unasked.

import type { Span } from "../text/span";

/** Files of plain text. The next pattern has the names with that ending that programs read, such as "CMakeLists.txt". */
const TEXT_FILE = /\.(?:txt|text)$/i;
const PROGRAMS_TEXT_FILE =
  /(?:^|[\\/])(?:CMake\w*|[\w.-]*(?:requirements|constraints)[\w.-]*|robots|conanfile|runtime|packages|meson_options)\.txt$/i;
/** Besides reStructuredText, ".rest" holds the requests of REST clients. */
const AMBIGUOUS_EXTENSION = /\.rest$/i;
const LICENCE_FILE = /(?:^|[\\/])(?:(?:un)?licen[cs]es?|copying|copyright|notice)(?:[-.][\w.-]*)?$/i;

/** In UTF-16 units: how much of a file's start is searched for a generator's note. */
const HEAD = 2_000;
const GENERATORS_NOTE = new RegExp(
  [
    "@generated|<auto-?generated",
    "do(?: not|n't) (?:manually |hand-)?(?:edit|modify)(?! (?:this|the following) (?:section|line|block))",
    String.raw`\b(?:file|document|page|this|\w+\.\w+) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated`,
    String.raw`^[^\p{L}\n]{0,20}(?:code |file |auto(?:matically)?[- ]?)?generated (?:automatically|by|from|with|code|file)\b`,
  ].join("|"),
  "imu",
);

const LEGAL_WORDING = new RegExp(
  [
    String.raw`copyright\W{1,4}(?:\(c\)|©|c\)|\d{4})|\(c\) \d{4}|©|SPDX-License|all rights reserved`,
    "(?:licensed|released|distributed) under|permission (?:is hereby granted|to use)|is free software",
    "redistributions? (?:and use|of source|in binary)|without (?:any )?warrant|is provided .as is|public licen[cs]e",
  ].join("|"),
  "i",
);
/** In UTF-16 units: longer than the licence texts that files carry at their top. */
const LONGEST_HEADER = 4_000;

/** Whether a file's name says that it may be no document at all, or that it holds a licence, whose wording must stay. */
export function isGuessedByName(path: string, isPlainText: boolean): boolean {
  if (AMBIGUOUS_EXTENSION.test(path) || LICENCE_FILE.test(path)) return true;
  return isPlainText && (!TEXT_FILE.test(path) || PROGRAMS_TEXT_FILE.test(path));
}

/** Whether a file says at its start that a program wrote it. A fix belongs in what it was made from. */
export function isGenerated(source: string): boolean {
  return GENERATORS_NOTE.test(source.slice(0, HEAD));
}

export function isLegalWording(text: string): boolean {
  return LEGAL_WORDING.test(text);
}

/**
 * Whether the lines around a comment, up to the nearest blank ones, hold a licence. Tools compare those to the letter.
 */
export function isInLicenceHeader(source: string, { start, end }: Span): boolean {
  const blankLine = /\n\s*\n/;
  const before = source.slice(Math.max(0, start - LONGEST_HEADER), start).split(blankLine);
  const after = source.slice(end, end + LONGEST_HEADER).split(blankLine, 1);
  return isLegalWording(`${before.at(-1)} ${after[0]}`);
}
