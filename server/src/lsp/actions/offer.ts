import type { CodeAction, Command } from "vscode-languageserver/node";
import type { DocumentEdits, Editor } from "../editor/editor";
import { COMMANDS } from "../protocol";

/** A code action, before it is put in the form that the editor takes. */
export type Offer =
  | { readonly title: string; readonly change: DocumentEdits; readonly isPreferred?: boolean }
  | { readonly title: string; readonly command: string; readonly argument: object };

/** An editor that takes no code action literals gets a bare command. */
export function actionFor(
  editor: Editor,
  offer: Offer,
  details: Pick<CodeAction, "kind" | "diagnostics">,
): CodeAction | Command {
  const { title } = offer;
  const command: Command =
    "change" in offer
      ? { title, command: COMMANDS.applyFix, arguments: [offer.change] }
      : { title, command: offer.command, arguments: [offer.argument] };
  if (!editor.capabilities.textDocument?.codeAction?.codeActionLiteralSupport) return command;
  return "change" in offer
    ? { title, ...details, isPreferred: offer.isPreferred, edit: editor.workspaceEdit(offer.change) }
    : { title, ...details, command };
}
