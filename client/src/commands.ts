import { commands, type ExtensionContext, type TextDocument, Uri, window } from "vscode";
import { ExecuteCommandRequest, type LanguageClient, MessageType } from "vscode-languageclient/node";
import { fixSummary } from "../../server/src/lsp/actions/summaries";
import {
  COMMANDS,
  type FixAllResult,
  WORD_LIST,
  type WordListParams,
  type WordListResult,
} from "../../server/src/lsp/protocol";
import { WorkspaceCheck } from "./check-workspace";
import { activeDocuments } from "./documents";
import { notify } from "./notify";
import { goToNextFinding, NEXT_COMMAND } from "./review";
import { restart } from "./server";
import type { StatusBar } from "./status-bar";

function thisFile(): TextDocument[] {
  const documents = activeDocuments();
  if (documents.length === 0) throw new Error("Open a file first.");
  return documents;
}

function execute<Result>(client: LanguageClient, command: string, document: TextDocument): Promise<Result> {
  return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [{ uri: document.uri.toString() }] });
}

/** Hands this file to a command, or says why it is not checked. */
async function whileChecked(statusBar: StatusBar, use: (documents: TextDocument[]) => Promise<void>): Promise<void> {
  const checked = thisFile().filter((document) => !statusBar.whySkipped(document));
  if (checked.length === 0) notify(MessageType.Info, statusBar.label.detail);
  else await use(checked);
}

async function fixAll(client: LanguageClient, documents: readonly TextDocument[]): Promise<void> {
  const total = { fixed: 0, left: 0 };
  for (const document of documents) {
    const { fixed, left } = await execute<FixAllResult>(client, COMMANDS.fixAll, document);
    total.fixed += fixed;
    total.left += left;
  }
  notify(MessageType.Info, fixSummary(total));
}

async function toggle(client: LanguageClient, statusBar: StatusBar): Promise<void> {
  const documents = thisFile();
  // A notebook's cells all end up like its first, also those added since the last toggle.
  const alike = documents.filter((cell) => !statusBar.whySkipped(cell) === !statusBar.whySkipped(documents[0]));
  await Promise.all(alike.map((document) => execute(client, COMMANDS.toggle, document)));
}

async function openWordList(client: LanguageClient, list: WordListParams["list"]): Promise<void> {
  const params: WordListParams = { list, uri: activeDocuments()[0]?.uri.toString() };
  const { path } = await client.sendRequest<WordListResult>(WORD_LIST, params);
  await window.showTextDocument(Uri.file(path));
}

async function showMenu(context: ExtensionContext, statusBar: StatusBar): Promise<void> {
  const contributed: { command: string; title: string }[] = context.extension.packageJSON.contributes.commands;
  const choice = await window.showQuickPick(
    contributed.map(({ command, title }) => ({ command, label: title })),
    { title: "Misprint", placeHolder: statusBar.label.detail },
  );
  if (choice) await commands.executeCommand(choice.command);
}

export function registerCommands(context: ExtensionContext, client: LanguageClient, statusBar: StatusBar): void {
  const workspaceCheck = new WorkspaceCheck(client);
  context.subscriptions.push(workspaceCheck);
  // The language client registers the server's own commands, so these have other ids.
  const handlers: Record<string, () => unknown> = {
    "misprint.checkAllFiles": () => workspaceCheck.run(),
    [NEXT_COMMAND]: () => whileChecked(statusBar, (documents) => goToNextFinding(client, documents)),
    "misprint.fixAllInFile": () => whileChecked(statusBar, (documents) => fixAll(client, documents)),
    "misprint.toggleFile": () => toggle(client, statusBar),
    "misprint.openProjectWordList": () => openWordList(client, "project"),
    "misprint.openUserWordList": () => openWordList(client, "user"),
    "misprint.restart": () => restart(client),
    "misprint.showLog": () => client.outputChannel.show(),
    "misprint.showMenu": () => showMenu(context, statusBar),
  };
  for (const [id, handler] of Object.entries(handlers)) {
    const run = async () => {
      try {
        await handler();
      } catch (error) {
        notify(MessageType.Error, `Misprint: ${(error as Error).message}`);
      }
    };
    context.subscriptions.push(commands.registerCommand(id, run));
  }
}
