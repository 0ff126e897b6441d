import { randomUUID } from "node:crypto";
import { commands, ProgressLocation, window, workspace } from "vscode";
import { ExecuteCommandRequest, type LanguageClient, MessageType, WorkDoneProgress } from "vscode-languageclient/node";
import { workspaceSummary } from "../../server/src/lsp/actions/summaries";
import { COMMANDS, type WorkspaceResult } from "../../server/src/lsp/protocol";
import { notify } from "./server";

/** Gives nothing when the writer cancels. */
function checkWithProgress(client: LanguageClient): Thenable<WorkspaceResult | undefined> {
  const options = { location: ProgressLocation.Notification, title: "Checking spelling", cancellable: true };
  return window.withProgress(options, async (progress, cancellation) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
      if (step.kind === "end") return;
      const percentage = step.percentage ?? shown;
      progress.report({ message: step.message, increment: percentage - shown });
      shown = percentage;
    });
    try {
      const params = { command: COMMANDS.checkWorkspace, workDoneToken };
      const result: WorkspaceResult = await client.sendRequest(ExecuteCommandRequest.type, params, cancellation);
      return result.cancelled ? undefined : result;
    } catch (error) {
      if (!cancellation.isCancellationRequested) throw error;
    } finally {
      listener.dispose();
    }
  });
}

export async function checkWorkspace(client: LanguageClient): Promise<void> {
  if (!workspace.workspaceFolders?.length) return notify(MessageType.Info, "Open a folder to check its files.");
  const result = await checkWithProgress(client);
  if (!result) return;
  notify(result.failed > 0 ? MessageType.Warning : MessageType.Info, workspaceSummary(result));
  if (result.findings > 0) await commands.executeCommand("workbench.panel.markers.view.focus");
}
