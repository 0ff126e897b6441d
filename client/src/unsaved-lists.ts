import { Uri, workspace } from "vscode";
import { MessageType, type Middleware } from "vscode-languageclient/node";
import type { WritingArgument } from "../../server/src/lsp/protocol";
import { notify } from "./notify";

/**
 * Saves a word list or an ignore file that has unsaved edits before the server adds to it. Otherwise the file would
 * change under the editor, whose next save would fail or drop the new entry.
 */
export const executeCommand: Middleware["executeCommand"] = async (command, list, next) => {
  const { writesTo }: WritingArgument = list[0] ?? {};
  const uri = writesTo && Uri.file(writesTo).toString();
  const unsaved = workspace.textDocuments.find((document) => document.isDirty && document.uri.toString() === uri);
  if (!unsaved || (await unsaved.save())) return next(command, list);
  notify(MessageType.Warning, `Misprint added nothing, since your edits to ${writesTo} could not be saved first.`);
};
