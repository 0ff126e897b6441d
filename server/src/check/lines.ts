// Lines of plain text, each read as a text of its own: the work of `detect`, `correct` and `repair`.

import { LONGEST_WORD } from "../spelling/spaced-words";
import type { Sensitivity } from "../spelling/speller";
import { applyEdits, overlaps } from "../text/span";
import type { Checker } from "./checker";
import { LIMITS } from "./limits";
import type { Report } from "./report";

/** A line is dense with spacing errors when it has this many, and they touch this share of its characters. */
const DENSE = { errors: 2, share: 0.1 };
/** Words run together beyond what the detector reads as one. */
const UNREAD_RUN = new RegExp(`[a-z]{${LONGEST_WORD + 1},}`, "g");
/** One finding may hold several: each needless space, and about one missing space in every ten letters. */
const SPACING_ERROR = / |\S{10}/g;

/** For each run of characters between white space, whether a finding touches it. */
export async function wrongWords(checker: Checker, line: string, sensitivity: Sensitivity): Promise<boolean[]> {
  const { findings } = await checker.checkLine(line, sensitivity);
  return Array.from(line.matchAll(/\S+/g), ({ 0: word, index }) =>
    findings.some((finding) => overlaps(finding, { start: index, end: index + word.length })),
  );
}

/** The line with each finding's first suggestion applied. Dense spacing errors are repaired first. */
export async function correctLine(checker: Checker, line: string, sensitivity: Sensitivity, beam?: number) {
  let report = await checker.checkLine(line, sensitivity);
  if (isDense(report)) report = await checker.checkLine(await checker.speller.repair(line), sensitivity);
  // At the detector's priority: a more urgent job would interrupt the next line's detection and waste it.
  const fixes = await report.fixes(report.findings, { beam, priority: "background" });
  return applyEdits(
    report.source,
    fixes.flatMap(([first]) => first?.edits ?? []),
  );
}

export async function repairLine(checker: Checker, line: string): Promise<string> {
  return /\S/.test(line) && line.length <= LIMITS.paragraphLength ? checker.speller.repair(line) : line;
}

function isDense({ findings, source }: Report): boolean {
  const spacing = findings.filter(({ kind }) => kind === "whitespace").map(({ text }) => text);
  const stretches = [...spacing, ...(source.match(UNREAD_RUN) ?? [])];
  const errors = stretches.flatMap((text) => text.match(SPACING_ERROR) ?? [text]);
  return errors.length >= DENSE.errors && stretches.join("").length >= DENSE.share * source.length;
}
