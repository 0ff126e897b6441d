import type { ExtensionContext } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { registerCommands } from "./commands";
import { createClient } from "./server";
import { startWhenNeeded } from "./start";
import { StatusBar } from "./status-bar";

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  client = createClient(context);
  const statusBar = new StatusBar(client);
  context.subscriptions.push(statusBar);
  registerCommands(context, client, statusBar);
  context.subscriptions.push(startWhenNeeded(client));
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
