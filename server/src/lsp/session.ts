import type { Connection, InitializeParams, TextDocumentItem, WorkspaceFolder } from "vscode-languageserver/node";
import { type DocumentHost, OpenDocument } from "./documents/open-document";
import { DELAYS } from "./documents/typing";
import { Editor } from "./editor/editor";
import { pathOf } from "./editor/uris";
import { Engine } from "./engine/engine";
import type { Host } from "./engine/model-host";
import type { ClosedFilesHost } from "./workspace/closed-files";
import { WorkspaceFindings } from "./workspace/workspace-findings";

export interface SessionOptions {
  readonly version: string;
  readonly flags?: object;
  readonly host: Host;
  readonly cacheFolder?: string;
  readonly delays?: Partial<typeof DELAYS>;
}

/** All that the server holds between `initialize` and `shutdown`. */
export class Session implements DocumentHost, ClosedFilesHost {
  readonly editor: Editor;
  readonly engine: Engine;
  readonly delays: typeof DELAYS;
  readonly toggles = new Map<string, boolean>();
  /** By URI, exactly as the editor spells it. */
  readonly documents = new Map<string, OpenDocument>();
  readonly workspaceFindings: WorkspaceFindings;
  private readonly host: Host;
  private readonly closing = new AbortController();

  constructor(connection: Connection, params: InitializeParams, { host, flags, cacheFolder, delays }: SessionOptions) {
    this.host = host;
    this.delays = { ...DELAYS, ...delays };
    this.editor = new Editor(connection, params);
    const folders = params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []);
    this.engine = new Engine(host, this.editor.settings, {
      folders: pathsOf(folders),
      flags,
      cacheFolder,
      onProblem: (message) => this.editor.show(message),
      onChange: () => this.checkAll(),
      onPaths: (paths) => this.workspaceFindings.pathsChanged(paths),
    });
    this.workspaceFindings = new WorkspaceFindings(this, this.signal);
    this.editor.settings.onLateAnswer = (scopeUri) => void this.answeredLate(scopeUri);
    host.onNotice = (message) => {
      this.editor.log(message);
      this.onStatus();
    };
  }

  /** Aborts on shutdown. */
  get signal(): AbortSignal {
    return this.closing.signal;
  }

  /** A notebook is open as several documents. */
  documentsAt(path: string): OpenDocument[] {
    return [...this.documents.values()].filter((document) => document.path === path);
  }

  isOpen(path: string): boolean {
    return this.documentsAt(path).length > 0;
  }

  isTurnedOff(path: string): boolean {
    return [...this.toggles].some(([uri, isOn]) => !isOn && pathOf(uri) === path);
  }

  open(item: TextDocumentItem): void {
    this.documents.get(item.uri)?.close();
    const document = new OpenDocument(item, this);
    this.documents.set(item.uri, document);
    if (document.path !== undefined) this.workspaceFindings.files.opened(document.path, item.uri);
    void document.check();
    this.onStatus();
  }

  close(uri: string): void {
    const document = this.documents.get(uri);
    if (!document) return;
    document.close();
    this.documents.delete(uri);
    this.editor.settings.forget(uri);
    const { path } = document;
    const isTakenOver = path !== undefined && this.workspaceFindings.files.takeOver(path, uri);
    if (!isTakenOver) void this.editor.connection.sendDiagnostics({ uri, diagnostics: [] });
    if (path !== undefined) this.workspaceFindings.closed(path);
    this.onStatus();
  }

  settingsChanged(pushed: unknown): void {
    this.editor.settings.changed(pushed);
    // The writer may have mended what was wrong with the models.
    if (this.problem !== undefined) this.host.unload();
    this.checkAll();
  }

  foldersChanged(added: readonly WorkspaceFolder[], removed: readonly WorkspaceFolder[]): void {
    const gone = pathsOf(removed);
    const kept = this.engine.folders.filter((folder) => !gone.includes(folder));
    this.engine.setFolders([...new Set([...kept, ...pathsOf(added)])]);
  }

  onStatus(): void {
    const checking = [...this.documents.values()].some((document) => document.isBusy);
    this.editor.status({ checking, device: this.host.device, problem: this.problem, warning: this.host.warning });
  }

  shutDown(): void {
    this.closing.abort();
    for (const document of this.documents.values()) document.close();
    this.documents.clear();
    this.engine.close();
  }

  private get problem(): string | undefined {
    return [...this.documents.values()].find((document) => document.failure)?.failure;
  }

  /**
   * Checks again what a late answer about settings concerns. An answer without a scope can change only the choice of
   * models.
   */
  private async answeredLate(scopeUri?: string): Promise<void> {
    if (scopeUri === undefined) {
      if (await this.engine.hasNewModels()) this.checkAll();
    } else if (this.documents.has(scopeUri)) await this.documents.get(scopeUri)?.check();
    else this.workspaceFindings.allChanged();
  }

  private checkAll(): void {
    for (const document of this.documents.values()) void document.check();
    this.workspaceFindings.allChanged();
  }
}

function pathsOf(folders: readonly { readonly uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}
