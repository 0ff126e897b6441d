import { setTimeout } from "node:timers/promises";
import {
  CodeAction,
  CodeActionKind,
  commands,
  type Disposable,
  type Position,
  type Range,
  Selection,
  type TextDocument,
  TextEditorRevealType,
  window,
  workspace,
} from "vscode";
import { type LanguageClient, MessageType } from "vscode-languageclient/node";
import { NEXT_FINDING, type NextFinding, type NextFindingParams } from "../../server/src/lsp/protocol";
import { notify } from "./notify";

export const NEXT_COMMAND = "misprint.nextFinding";
const MESSAGE_MS = 15_000;
/** The longest wait for VS Code's own request for the light bulb, which comes 250 ms after the selection has moved. */
const LIGHT_BULB_MS = 3_000;

interface ReviewedFinding {
  readonly document: TextDocument;
  readonly version: number;
  readonly range: Range;
  /** Called whenever VS Code has asked for the actions at this finding. */
  readonly onAsked: () => void;
}

/** The finding whose fixes the command has last opened. */
let current: ReviewedFinding | undefined;
let message: Disposable | undefined;

/** Selects the next finding of a file or of a notebook's cells, and opens its fixes. After the last comes the first. */
export async function goToNextFinding(client: LanguageClient, documents: readonly TextDocument[]): Promise<void> {
  await commands.executeCommand("hideCodeActionWidget");
  const editor = window.activeTextEditor;
  const index = editor ? documents.indexOf(editor.document) : -1;
  const fromTop = (document: TextDocument) => ({ document, position: undefined as Position | undefined });
  const ahead = documents.slice(index + 1).map(fromTop);
  if (editor && index >= 0) ahead.unshift({ document: editor.document, position: editor.selection.end });

  for (const [order, { document, position }] of [...ahead, ...documents.slice(0, index + 1).map(fromTop)].entries()) {
    const params: NextFindingParams = {
      uri: document.uri.toString(),
      position: position && client.code2ProtocolConverter.asPosition(position),
    };
    const { version } = document;
    const found = await client.sendRequest<NextFinding | null>(NEXT_FINDING, params);
    // No menu opens if the writer has typed or changed the editor meanwhile.
    if (document.version !== version || window.activeTextEditor !== editor) return;
    if (!found) continue;
    const prefix = order < ahead.length ? "" : "Back at the top. ";
    message?.dispose();
    message = window.setStatusBarMessage(`${prefix}${found.number} of ${found.total}: ${found.message}`, MESSAGE_MS);
    return openFixes(document, client.protocol2CodeConverter.asRange(found.range));
  }
  message?.dispose();
  notify(MessageType.Info, "Misprint has no findings in this file.");
}

async function openFixes(document: TextDocument, range: Range): Promise<void> {
  const active = window.activeTextEditor;
  const editor = active?.document === document ? active : await window.showTextDocument(document);
  const hasLightBulb = workspace.getConfiguration("editor", document).get("lightbulb.enabled") !== "off";
  const asksItself = hasLightBulb && !editor.selection.isEqual(range);
  const asked = new Promise<void>((onAsked) => {
    current = { document, version: document.version, range, onAsked };
  });
  editor.selection = new Selection(range.start, range.end);
  editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  // The request for the light bulb would cancel one for the menu that is still under way, so it goes first.
  if (asksItself) await Promise.race([asked, setTimeout(LIGHT_BULB_MS)]);
  if (window.activeTextEditor !== editor || !editor.selection.isEqual(range)) return;
  await commands.executeCommand("editor.action.codeAction", { kind: CodeActionKind.QuickFix.value, apply: "never" });
}

/**
 * Puts a way to move on at the top of a review's menu where no fix is likely to be right, since Enter takes the first
 * entry.
 */
export function withSkip<Action>(actions: Action[], document: TextDocument, range: Range): (Action | CodeAction)[] {
  const isReviewed =
    current?.document === document && current.version === document.version && current.range.isEqual(range);
  if (isReviewed) current?.onAsked();
  const hasLikelyFix = actions.some((action) => action instanceof CodeAction && action.isPreferred);
  if (!isReviewed || hasLikelyFix || actions.length === 0) return actions;
  const skip = new CodeAction("Leave it, and go to the next finding", CodeActionKind.QuickFix);
  skip.command = { title: skip.title, command: NEXT_COMMAND };
  // VS Code lists the actions that belong to a diagnostic before all others.
  skip.diagnostics = (actions[0] as CodeAction).diagnostics;
  return [skip, ...actions];
}
