// What a command has done, in a sentence. The VS Code extension imports this file.

import type { FixAllResult, WorkspaceResult } from "../protocol";

function count(amount: number, noun: string): string {
  return `${amount === 0 ? "no" : amount} ${noun}${amount === 1 ? "" : "s"}`;
}

export function workspaceSummary({ files, findings, failed, unread, cancelled }: WorkspaceResult): string {
  const summary = `Misprint ${cancelled ? "was stopped after" : "checked"} ${count(files, "file")}: ${count(findings, "finding")}.`;
  const gaps = [
    failed > 0 && `could not check ${count(failed, "file")}`,
    unread && `passed over most of ${count(unread, "file")}`,
  ].filter(Boolean);
  return gaps.length === 0 ? summary : `${summary} It ${gaps.join(", and ")}; the log says why.`;
}

export function fixSummary({ fixed, left }: FixAllResult): string {
  if (fixed + left === 0) return "Misprint found nothing to fix.";
  const summary = `Misprint fixed ${count(fixed, "finding")}`;
  return left === 0 ? `${summary}.` : `${summary} and left ${left} for you to judge.`;
}
