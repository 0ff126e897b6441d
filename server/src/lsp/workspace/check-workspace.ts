import { relative } from "node:path";
import { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { Refusal } from "../../check/limits";
import { TimeSlice } from "../../check/scheduling";
import type { WorkspaceResult } from "../protocol";
import type { Session } from "../session";

const PROGRESS_INTERVAL_MS = 100;

/** Checks every file of every workspace folder. `given` is the request's own progress, which it need not have. */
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
  const result = { files: 0, findings: 0, failed: 0 };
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
        result.findings += await checkFile(session, path, signal);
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
  return { ...result, cancelled: signal.aborted };
}

/** An open file counts as the editor holds it, never as it is on disk. */
async function checkFile(session: Session, path: string, signal: AbortSignal): Promise<number> {
  const open = session.documentsAt(path);
  if (open.length === 0) return session.workspaceFindings.files.check(path, signal);
  for (const document of open) await document.checked(signal);
  return open.reduce((sum, document) => sum + document.findings.length, 0);
}
