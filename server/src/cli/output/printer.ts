import type { Finding, Fix } from "../../check/finding";
import type { Report } from "../../check/report";
import { LineIndex } from "../line-index";

/** A finding as it is printed. */
export interface PrintedFinding
  extends Pick<
    Finding,
    "start" | "end" | "text" | "word" | "identifier" | "kind" | "confidence" | "sensitivity" | "message"
  > {
  readonly suggestions: readonly Pick<Fix, "text" | "edits">[];
}

export interface CheckedFile {
  readonly name: string;
  readonly source: LineIndex;
  readonly entries: readonly PrintedFinding[];
}

/** Why a file, or a part of it, was not checked. */
export interface Failure {
  readonly name: string;
  readonly reason: string;
  /** Where the part starts, counted from 0. */
  readonly line?: number;
}

/** An output format. Each call returns the text to print next. */
export interface Printer {
  file(file: CheckedFile): string;
  end(failures: readonly Failure[]): string;
}

/** The message, with the suggestions for formats that have no place of their own for them. */
export function messageWithSuggestions({ message, suggestions }: PrintedFinding): string {
  return suggestions.length ? `${message}. Suggestions: ${suggestions.map(({ text }) => text).join(", ")}` : message;
}

/** Findings with their suggestions, ready to print. */
export async function withSuggestions(name: string, report: Report, findings = report.findings): Promise<CheckedFile> {
  // A higher priority than the detector's would interrupt its work on the next file, which would have to be done again.
  const fixes = await report.fixes(findings, { priority: "background" });
  const entries = findings.map((finding, index) => ({ ...finding, suggestions: fixes[index] }));
  return { name, source: new LineIndex(report.source), entries };
}

export function withoutSuggestions(name: string, { source, findings }: Report): CheckedFile {
  return { name, source: new LineIndex(source), entries: findings.map((finding) => ({ ...finding, suggestions: [] })) };
}
