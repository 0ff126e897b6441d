import { randomUUID } from "node:crypto";
import { commands, type Disposable, ProgressLocation, window, workspace } from "vscode";
import {
  ExecuteCommandRequest,
  type LanguageClient,
  MessageType,
  State,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import { workspaceSummary } from "../../server/src/lsp/actions/summaries";
import { COMMANDS, type WorkspaceResult } from "../../server/src/lsp/protocol";
import { notify } from "./notify";

/** Checks the workspace. The findings of closed files end with the server, so it does so again after a restart. */
export class WorkspaceCheck implements Disposable {
  private readonly listener: Disposable;
  /** False while a check runs, so that one which ends the server is not tried again and again. */
  private isChecked = false;

  constructor(private readonly client: LanguageClient) {
    this.listener = client.onDidChangeState(({ newState }) => {
      if (newState === State.Running && this.isChecked) void this.repeat();
    });
  }

  async run(): Promise<void> {
    if (!workspace.workspaceFolders?.length) return notify(MessageType.Info, "Open a folder to check its files.");
    const result = await this.check("Checking spelling");
    if (!result) return;
    notify(result.failed > 0 || result.unread ? MessageType.Warning : MessageType.Info, workspaceSummary(result));
    if (result.findings > 0) await commands.executeCommand("workbench.panel.markers.view.focus");
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async repeat(): Promise<void> {
    try {
      // The client says that it runs before it has sent the open documents.
      await this.client.start();
      const result = await this.check("Checking spelling again after the restart");
      if (result) notify(MessageType.Info, `The server has restarted. ${workspaceSummary(result)}`);
    } catch (error) {
      const cause = (error as Error).message;
      notify(
        MessageType.Warning,
        `Misprint has lost the findings of closed files. Check the workspace again. ${cause}`,
      );
    }
  }

  /** Gives nothing when the writer cancels. */
  private check(title: string): Thenable<WorkspaceResult | undefined> {
    const { client } = this;
    this.isChecked = false;
    const options = { location: ProgressLocation.Notification, title, cancellable: true };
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
        this.isChecked = !result.cancelled;
        return result.cancelled ? undefined : result;
      } catch (error) {
        if (!cancellation.isCancellationRequested) throw error;
      } finally {
        listener.dispose();
      }
    });
  }
}
