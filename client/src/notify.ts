import { window } from "vscode";
import { MessageType } from "vscode-languageclient/node";
import { withoutLinks } from "./wording";

export function notify(type: MessageType, message: string): void {
  const text = withoutLinks(message);
  if (type === MessageType.Error) void window.showErrorMessage(text);
  else if (type === MessageType.Warning) void window.showWarningMessage(text);
  else void window.showInformationMessage(text);
}
