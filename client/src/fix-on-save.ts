import { type CodeActionContext, CodeActionKind, CodeActionTriggerKind, type TextDocument, workspace } from "vscode";
import { FIX_ALL_KIND } from "../../server/src/lsp/protocol";

/** With both `source.fixAll` and our kind below it set for saving, VS Code asks for the shorter alone. */
export function withOurKind(context: CodeActionContext, document: TextDocument): CodeActionContext {
  const isHidden =
    context.only?.value === CodeActionKind.SourceFixAll.value &&
    context.triggerKind === CodeActionTriggerKind.Automatic &&
    namesOurKind(workspace.getConfiguration("editor", document).get("codeActionsOnSave"));
  return isHidden ? { ...context, only: CodeActionKind.Empty.append(FIX_ALL_KIND) } : context;
}

/** The request does not say whether the save is automatic, so our kind must be set for every save that the other is. */
function namesOurKind(setting: string[] | Record<string, boolean | string> = {}): boolean {
  if (Array.isArray(setting)) return setting.includes(FIX_ALL_KIND);
  const [ours, generic] = [setting[FIX_ALL_KIND], setting[CodeActionKind.SourceFixAll.value]];
  return ours === "always" || ((ours === "explicit" || ours === true) && generic !== "always");
}
