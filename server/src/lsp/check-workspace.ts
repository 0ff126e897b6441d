import { relative } from "node:path";
import { WorkDoneProgressReporter } from "vscode-languageserver/node";
import { Refusal } from "../check/limits";
import { discover } from "../project/discover";
import type { WorkspaceResult } from "./protocol";
import type { Session } from "./session";
import { uriOf } from "./uris";

/** Checks every file of every workspace folder. `given` is the request's own progress, which it need not have. */
export async function checkWorkspace(
  session: Session,
  request: AbortSignal,
  given: WorkDoneProgressReporter,
): Promise<WorkspaceResult> {
  const { editor, engine, closedFiles } = session;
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
    /** The folder of each file. Folders may nest, and the innermost one's settings hold. */
    const folders = new Map<string, string>();
    for (const folder of engine.folders.toSorted((a, b) => a.length - b.length)) {
      const editorSettings = await editor.settings.of(uriOf(folder));
      const { files, failures } = await discover(await engine.workspace(), [folder], { editorSettings, signal });
      for (const { path } of files) folders.set(path, folder);
      for (const { path, message } of failures) fail(path, message);
    }
    closedFiles.keepOnly(new Set(folders.keys()));
    for (const [index, [path, folder]] of [...folders].entries()) {
      progress.report((100 * index) / folders.size, relative(folder, path));
      try {
        result.findings += await checkFile(session, path, folder, signal);
        result.files++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        closedFiles.drop(path);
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
async function checkFile(session: Session, path: string, folder: string, signal: AbortSignal): Promise<number> {
  const open = session.documentsAt(path);
  if (open.length === 0) return session.closedFiles.check(path, folder, signal);
  for (const document of open) await document.checked(signal);
  return open.reduce((sum, document) => sum + document.findings.length, 0);
}
