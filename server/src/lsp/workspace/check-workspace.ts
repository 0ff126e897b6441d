import { relative } from "node:path";
import { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { Refusal } from "../../check/limits";
import { TimeSlice } from "../../check/scheduling";
import type { WorkspaceResult } from "../protocol";
import type { Session } from "../session";
import type { FileOutcome } from "./closed-files";

const PROGRESS_INTERVAL_MS = 100;

/**
 * Checks every file of every workspace folder. It reports progress on `given`, or on a token of its own if the request
 * brought none.
 */
export async function checkWorkspace(
  session: Session,
  request: AbortSignal,
  given: WorkDoneProgressReporter,
): Promise<WorkspaceResult> {
  const { editor, engine, workspaceFindings } = session;
  const own = WorkDoneProgressReporter.isNullInstance(given)
    ? await editor.connection.window.createWorkDoneProgress()
    : undefined;
  const button = new AbortController();
  own?.token.onCancellationRequested(() => button.abort());
  const signal = AbortSignal.any([request, button.signal]);
  const progress = own ?? given;
  const result = { files: 0, findings: 0, failed: 0, unread: 0 };
  const fail = (path: string, message: string) => {
    result.failed++;
    editor.log(`${path}: ${message}`);
  };

  progress.begin("Checking spelling", 0, undefined, own !== undefined);
  try {
    const { found, failures } = await workspaceFindings.search(engine.folders, signal);
    for (const { path, message } of failures) fail(path, message);
    let reportedAt = Number.NEGATIVE_INFINITY;
    const slice = new TimeSlice(signal);
    for (const [index, [path, folder]] of [...found].entries()) {
      if (slice.isOver) await slice.next();
      if (performance.now() - reportedAt > PROGRESS_INTERVAL_MS) {
        progress.report((100 * index) / found.size, relative(folder, path));
        reportedAt = performance.now();
      }
      workspaceFindings.files.follow(path, folder);
      try {
        const { findings, unread } = await checkFile(session, path, signal);
        if (unread) editor.log(`${path}: ${unread}`);
        if (unread) result.unread++;
        result.findings += findings;
        result.files++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.reason !== "excluded") fail(path, error.message);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    progress.done();
  }
  return { ...result, unread: result.unread || undefined, cancelled: signal.aborted };
}

/** An open file counts as the editor holds it, never as it is on disk. */
async function checkFile(session: Session, path: string, signal: AbortSignal): Promise<FileOutcome> {
  const open = session.documentsAt(path);
  if (open.length === 0) return session.workspaceFindings.files.check(path, signal);
  for (const document of open) await document.checked(signal);
  const findings = open.reduce((sum, document) => sum + document.findings.length, 0);
  // One cell of a notebook says little about the whole file.
  return { findings, unread: open.every(({ status }) => status.unread) ? open[0].status.unread : undefined };
}
