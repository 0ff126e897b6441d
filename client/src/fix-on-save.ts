import { type CodeActionContext, CodeActionKind, CodeActionTriggerKind, type TextDocument, workspace } from "vscode";
import { FIX_ALL_KIND } from "../../server/src/lsp/protocol";

/**
 * Where the settings for saving name both `source.fixAll` and `source.fixAll.misprint`, VS Code asks only for the
 * first, which the server does not answer. This asks for the second in its place.
 */
export function withOurKind(context: CodeActionContext, document: TextDocument): CodeActionContext {
  const isHidden =
    context.only?.value === CodeActionKind.SourceFixAll.value &&
    context.triggerKind === CodeActionTriggerKind.Automatic &&
    namesOurKind(workspace.getConfiguration("editor", document).get("codeActionsOnSave"));
  return isHidden ? { ...context, only: CodeActionKind.Empty.append(FIX_ALL_KIND) } : context;
}

/**
 * Whether our kind is set for every save for which `source.fixAll` is. The request does not say whether the save is
 * automatic.
 */
function namesOurKind(setting: string[] | Record<string, boolean | string> = {}): boolean {
  if (Array.isArray(setting)) return setting.includes(FIX_ALL_KIND);
  const [ours, generic] = [setting[FIX_ALL_KIND], setting[CodeActionKind.SourceFixAll.value]];
  return ours === "always" || ((ours === "explicit" || ours === true) && generic !== "always");
}
