import { once } from "node:events";
import { type ExtensionContext, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  ErrorAction,
  type ErrorHandler,
  LanguageClient,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import type { InitializationOptions } from "../../server/src/lsp/protocol";
import { selector } from "./documents";
import { withOurKind } from "./fix-on-save";
import { notify } from "./notify";
import { withSkip } from "./review";
import { executeCommand } from "./unsaved-lists";

export function createClient(context: ExtensionContext): LanguageClient {
  const outputChannel = window.createOutputChannel("Misprint", { log: true });
  const client = new LanguageClient(
    "misprint",
    "Misprint",
    {
      // VS Code's own Node, so that the writer needs to install none.
      command: process.execPath,
      args: [context.asAbsolutePath("dist/misprint.js"), "--stdio"],
      // Electron would take a project's .asar files for folders, and hold them open.
      options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1", ELECTRON_NO_ASAR: "1" } },
    },
    {
      documentSelector: selector,
      diagnosticCollectionName: "misprint",
      initializationOptions: { statusNotifications: true } satisfies InitializationOptions,
      errorHandler: {
        // Writes to a server that has just died fail. By default, the fourth failure stops the client, which then
        // restarts nothing.
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => restarts.closed(),
      },
      middleware: {
        executeCommand,
        provideCodeActions: async (document, range, context, token, next) =>
          withSkip((await next(document, range, withOurKind(context, document), token)) ?? [], document, range),
      },
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  const restarts: ErrorHandler = client.createDefaultErrorHandler();
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => notify(type, message));
  const settingsListener = workspace.onDidChangeConfiguration((change) => {
    if (!change.affectsConfiguration("misprint") || !client.isRunning()) return;
    // Settings differ from folder to folder, so the server asks for each document's.
    void client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  });
  context.subscriptions.push(outputChannel, settingsListener);
  return client;
}

export async function restart(client: LanguageClient): Promise<void> {
  const { serverProcess } = client;
  await client.stop().catch(async () => {
    // The server hangs. It has to end before the new one starts, or the client would take its end for the new one's
    // crash.
    if (serverProcess?.kill("SIGKILL") && serverProcess.stdout) await once(serverProcess.stdout, "close");
  });
  await client.start();
}
