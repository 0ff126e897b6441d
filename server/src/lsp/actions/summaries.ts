// What a command has done, in a sentence. The VS Code extension imports this file.

import type { FixAllResult, WorkspaceResult } from "../protocol";

function count(amount: number, noun: string): string {
  return `${amount === 0 ? "no" : amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function workspaceSummary({ files, findings, failed, cancelled }: WorkspaceResult): string {
  const summary = `Misprint ${cancelled ? "was stopped after" : "checked"} ${count(files, "file")}: ${count(findings, "finding")}.`;
  return failed === 0 ? summary : `${summary} It could not check ${count(failed, "file")}; the log says why.`;
}

export function fixSummary({ fixed, left }: FixAllResult): string {
  if (fixed + left === 0) return "Misprint found nothing to fix.";
  const summary = `Misprint fixed ${count(fixed, "finding")}`;
  return left === 0 ? `${summary}.` : `${summary} and left ${left} for you to judge.`;
}
