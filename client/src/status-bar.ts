import { commands, Disposable, StatusBarAlignment, type TextDocument, ThemeColor, window, workspace } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { DOCUMENT_STATUS, type DocumentStatus, STATUS, type Status } from "../../server/src/lsp/protocol";
import { activeDocuments, isProse } from "./documents";
import { type StatusLabel, statusLabel } from "./wording";

/** The spinner waits longer than the check after a keystroke takes, so the item keeps still while the writer types. */
const SPINNER_DELAY_MS = 500;

export class StatusBar implements Disposable {
  private readonly item = window.createStatusBarItem("misprint.status", StatusBarAlignment.Right);
  /** By URI. */
  private readonly documents = new Map<string, DocumentStatus>();
  private readonly listeners: Disposable;
  private status: Status = { checking: false };
  private isReviewable = false;
  private spinnerTimer?: NodeJS.Timeout;

  constructor(private readonly client: LanguageClient) {
    this.item.name = "Misprint";
    this.item.command = "misprint.showMenu";
    this.listeners = Disposable.from(
      client.onNotification(STATUS, (status: Status) => this.setStatus(status)),
      client.onNotification(DOCUMENT_STATUS, (status: DocumentStatus) => {
        this.documents.set(status.uri, status);
        this.draw();
      }),
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Starting) this.documents.clear();
        this.setStatus({ checking: false });
      }),
      workspace.onDidCloseTextDocument((document) => this.documents.delete(document.uri.toString())),
      // A change of language closes the document and opens it again.
      workspace.onDidOpenTextDocument(() => this.draw()),
      window.onDidChangeActiveTextEditor(() => this.draw()),
      window.onDidChangeActiveNotebookEditor(() => this.draw()),
    );
  }

  get label(): StatusLabel {
    const { state } = this.client;
    const [document] = activeDocuments();
    // In a notebook, only the cell with the cursor says whether most of its text is passed over.
    const shown = window.activeTextEditor?.document;
    return statusLabel({
      ...this.status,
      server: state === State.Running ? "running" : state === State.Starting ? "starting" : "stopped",
      skipped: document && this.whySkipped(document),
      unread: shown && this.statusOf(shown)?.unread,
    });
  }

  whySkipped(document: TextDocument): string | undefined {
    return this.statusOf(document)?.skipped;
  }

  dispose(): void {
    clearTimeout(this.spinnerTimer);
    this.listeners.dispose();
    this.item.dispose();
  }

  private statusOf(document: TextDocument): DocumentStatus | undefined {
    return this.documents.get(document.uri.toString());
  }

  private isChecked(document: TextDocument): boolean {
    return this.statusOf(document) !== undefined && !this.whySkipped(document);
  }

  private setStatus(status: Status): void {
    clearTimeout(this.spinnerTimer);
    this.status = { ...status, checking: status.checking && this.status.checking };
    this.draw();
    if (!status.checking) return;
    this.spinnerTimer = setTimeout(() => {
      this.status = status;
      this.draw();
    }, SPINNER_DELAY_MS);
  }

  private draw(): void {
    const { text, detail, broken } = this.label;
    this.item.text = text;
    this.item.tooltip = detail;
    this.item.backgroundColor = broken ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    const [document] = activeDocuments();
    if (document && (isProse(document) || this.isChecked(document))) this.item.show();
    else this.item.hide();
    // The key that goes to the next finding has another use in programs.
    const isReviewable = document !== undefined && isProse(document) && !this.whySkipped(document);
    if (isReviewable !== this.isReviewable)
      void commands.executeCommand("setContext", "misprint.checksProse", isReviewable);
    this.isReviewable = isReviewable;
  }
}
