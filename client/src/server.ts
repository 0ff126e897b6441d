import { type ExtensionContext, window } from "vscode";
import {
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import type { InitializationOptions } from "../../server/src/lsp/protocol";
import { selector } from "./documents";
import { withoutLinks } from "./wording";

export function createClient(context: ExtensionContext): LanguageClient {
  const outputChannel = window.createOutputChannel("Misprint", { log: true });
  context.subscriptions.push(outputChannel);
  const client = new LanguageClient(
    "misprint",
    "Misprint",
    {
      // VS Code's own Node, so that the writer needs to install none.
      command: process.execPath,
      args: [context.asAbsolutePath("dist/misprint.js"), "--stdio"],
      options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
    },
    {
      documentSelector: selector,
      diagnosticCollectionName: "misprint",
      initializationOptions: { statusNotifications: true } satisfies InitializationOptions,
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => notify(type, message));
  return client;
}

export function notify(type: MessageType, message: string): void {
  const text = withoutLinks(message);
  if (type === MessageType.Error) void window.showErrorMessage(text);
  else if (type === MessageType.Warning) void window.showWarningMessage(text);
  else void window.showInformationMessage(text);
}

export async function restart(client: LanguageClient): Promise<void> {
  // A server that hangs or never started cannot be stopped politely; the client then ends its process.
  await client.stop().catch((error: Error) => client.warn(error.message, undefined, false));
  await client.start();
}
