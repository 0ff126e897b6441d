import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Disposable, type TextDocument, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { isProse } from "./documents";

/** Starts the server with the first document that it may check, so that programs alone load no model. */
export function startWhenNeeded(client: LanguageClient): Disposable {
  const startFor = (documents: readonly TextDocument[]) => {
    if (!documents.some(mayBeChecked)) return;
    listeners.dispose();
    // The client shows the error itself. It is not thrown on, so that the status bar and Restart keep working.
    client.start().catch(() => {});
  };
  const listeners = Disposable.from(
    workspace.onDidOpenTextDocument((document) => startFor([document])),
    workspace.onDidChangeConfiguration(() => startFor(workspace.textDocuments)),
  );
  startFor(workspace.textDocuments);
  return listeners;
}

function mayBeChecked(document: TextDocument): boolean {
  if (isProse(document)) return true;
  if (document.uri.scheme !== "file") return false;
  const settings = workspace.getConfiguration("misprint", document);
  const asksForMore =
    ["comments", "code"].some((key) => settings.get(key) === true) || settings.get<string[]>("include", []).length > 0;
  return asksForMore || hasSettingsFile(document.fileName);
}

function hasSettingsFile(path: string): boolean {
  const folder = dirname(path);
  return folder !== path && (existsSync(join(folder, ".misprint.json")) || hasSettingsFile(folder));
}
