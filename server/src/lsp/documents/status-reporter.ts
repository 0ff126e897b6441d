import { MessageType } from "vscode-languageserver/node";
import { Refusal } from "../../check/limits";
import type { Report } from "../../check/report";
import type { Editor } from "../editor/editor";
import type { DocumentStatus } from "../protocol";

/** Tells the writer when an open document is not checked, or mostly not. */
export class StatusReporter {
  private last?: DocumentStatus;
  private hasToldUnread = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly editor: Editor,
    private readonly uri: string,
    private readonly name: string,
    /** In milliseconds: how long the writer may take to close a block before a message says that it never closes. */
    private readonly patience: number,
  ) {}

  /** Undefined until the first check has something to show. */
  get status(): DocumentStatus | undefined {
    return this.last;
  }

  /** `result` is undefined where a model failed. */
  update(result: Report | Refusal | undefined): void {
    const { editor, last, uri, name } = this;
    const [skipped, unread] = result instanceof Refusal ? [result.message] : [undefined, result?.unread];
    if (last && last.skipped === skipped && last.unread === unread) return;
    this.last = { uri, skipped, unread };
    this.close();
    if (skipped ?? unread) editor.log(`${name}: ${skipped ?? unread}`);
    if (editor.showsStatus) editor.documentStatus(this.last);
    else if (result instanceof Refusal && result.reason !== "excluded") editor.show(`${name}: ${skipped}`);
    else if (unread && last) this.timer = setTimeout(() => this.tellUnread(unread), this.patience);
    else if (unread) this.tellUnread(unread);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  /** A message interrupts the writer, so a document gets at most one. */
  private tellUnread(unread: string): void {
    if (!this.hasToldUnread) this.editor.show(`${this.name}: ${unread}`, MessageType.Info);
    this.hasToldUnread = true;
  }
}
