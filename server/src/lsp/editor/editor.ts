import {
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  MessageType,
  ShowMessageNotification,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { DOCUMENT_STATUS, type DocumentStatus, type InitializationOptions, STATUS, type Status } from "../protocol";
import { EditorSettings } from "./editor-settings";

/** Edits for one version of a document. */
export interface DocumentEdits {
  readonly uri: string;
  readonly version: number;
  readonly edits: TextEdit[];
}

/** Sends messages and edits to the editor, in the forms that its capabilities allow. */
export class Editor {
  readonly capabilities: ClientCapabilities;
  readonly settings: EditorSettings;
  /** Whether it has asked for status notifications. Other clients get messages in their place. */
  readonly showsStatus: boolean;
  private lastStatus?: Status;
  private lastShown?: string;

  constructor(
    readonly connection: Connection,
    params: InitializeParams,
  ) {
    this.capabilities = params.capabilities;
    this.settings = new EditorSettings(connection, params);
    this.showsStatus = (params.initializationOptions as InitializationOptions | null)?.statusNotifications === true;
  }

  log(message: string): void {
    this.connection.console.info(message);
  }

  /** Shows a message. It is sent as a notification, since a request would make some editors prompt for an answer. */
  show(message: string, type: MessageType = MessageType.Warning): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: `Misprint: ${message}` });
  }

  /** Shows a sentence that already names Misprint, so it gets no prefix. */
  announce(message: string): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
  }

  /**
   * Does not repeat the last such message. Code actions use it, since editors ask for those at every move of the
   * cursor.
   */
  showOnce(message: string, type: MessageType): void {
    if (message !== this.lastShown) this.show(message, type);
    this.lastShown = message;
  }

  status(status: Status): void {
    const last = this.lastStatus;
    if (JSON.stringify(status) === JSON.stringify(last)) return;
    this.lastStatus = status;
    if (this.showsStatus) void this.connection.sendNotification(STATUS, status);
    if (status.warning && status.warning !== last?.warning && !this.showsStatus)
      this.show(status.warning, MessageType.Warning);
    if (status.problem === undefined || status.problem === last?.problem) return;
    this.log(status.problem);
    if (!this.showsStatus) this.show(status.problem, MessageType.Error);
  }

  documentStatus(status: DocumentStatus): void {
    void this.connection.sendNotification(DOCUMENT_STATUS, status);
  }

  workspaceEdit({ uri, version, edits }: DocumentEdits): WorkspaceEdit {
    return this.capabilities.workspace?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
  }

  async apply(label: string, change: DocumentEdits): Promise<void> {
    const { applied, failureReason } = await this.connection.workspace.applyEdit({
      label,
      edit: this.workspaceEdit(change),
    });
    if (!applied) throw new Error(`The editor did not apply the fix${failureReason ? `: ${failureReason}` : ""}`);
  }
}
