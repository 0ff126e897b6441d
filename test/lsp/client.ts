import { join } from "node:path";
import { expect } from "vitest";
import type {
  ClientCapabilities,
  CodeAction,
  CodeActionContext,
  Command,
  Diagnostic,
  InitializeParams,
  InitializeResult,
  MessageConnection,
  PublishDiagnosticsParams,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { eventually } from "../runtime/waiting";
import { withMarks, withoutMarks } from "../support/marks";

const CAPABLE: ClientCapabilities = {
  workspace: { applyEdit: true, configuration: true, workspaceFolders: true, workspaceEdit: { documentChanges: true } },
  textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "source"] } } } },
  window: { workDoneProgress: true },
};

/** The editor's side of a connection. It records all that the server sends. */
export class Client {
  /** Answers `workspace/configuration`. */
  settings: (scopeUri?: string) => unknown = () => null;
  private readonly received: { method: string; params: unknown }[] = [];
  private readonly tabs = new Map<string, Tab>();

  constructor(
    readonly connection: MessageConnection,
    readonly folder: string,
  ) {
    connection.onNotification((method, params) => void this.received.push({ method, params }));
    connection.onUnhandledProgress((params) => this.received.push({ method: "$/progress", params }));
    connection.onRequest((method, params) => {
      this.received.push({ method, params });
      const { items, edit } = params as { items: { scopeUri?: string }[]; edit: WorkspaceEdit };
      if (method === "workspace/configuration") return Promise.all(items.map((item) => this.settings(item.scopeUri)));
      return method === "workspace/applyEdit" ? { applied: this.applyEdit(edit) } : null;
    });
    connection.listen();
  }

  async initialize(params: Partial<InitializeParams> = {}): Promise<InitializeResult> {
    const defaults = { processId: null, rootUri: this.uri(""), capabilities: CAPABLE };
    const result = await this.connection.sendRequest<InitializeResult>("initialize", { ...defaults, ...params });
    this.notify("initialized", {});
    return result;
  }

  /** A name with a scheme is a URI already. */
  uri(name: string): string {
    return name.includes(":") ? name : URI.file(join(this.folder, name)).toString();
  }

  notify(method: string, params: unknown): void {
    void this.connection.sendNotification(method, params);
  }

  execute<Result>(command: string, argument?: unknown): Promise<Result> {
    return this.connection.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
  }

  /** Resolves when the server has read all that was sent before. */
  async roundTrip(): Promise<void> {
    await expect(this.connection.sendRequest("test/unknown")).rejects.toMatchObject({ code: -32601 });
  }

  sent<Params>(method: string): Params[] {
    return this.received.filter((message) => message.method === method).map((message) => message.params as Params);
  }

  messages(): string[] {
    return this.sent<{ message: string }>("window/showMessage").map(({ message }) => message);
  }

  published(name: string): PublishDiagnosticsParams[] {
    return this.sent<PublishDiagnosticsParams>("textDocument/publishDiagnostics").filter(
      ({ uri }) => uri === this.uri(name),
    );
  }

  /** Marks in `text` are dropped. */
  open(name: string, text: string, languageId = name.endsWith(".tex") ? "latex" : "markdown"): Tab {
    const textDocument = { uri: this.uri(name), languageId, version: 1, text: withoutMarks(text) };
    const tab = new Tab(this, TextDocument.create(textDocument.uri, languageId, 1, textDocument.text));
    this.tabs.set(textDocument.uri, tab);
    this.notify("textDocument/didOpen", { textDocument });
    return tab;
  }

  /** Opens a text and waits until exactly its marks are shown. */
  async opened(name: string, marked: string, languageId?: string): Promise<Tab> {
    const tab = this.open(name, marked, languageId);
    await tab.shows(marked);
    return tab;
  }

  async run(action: CodeAction | Command): Promise<void> {
    if ("edit" in action && action.edit) expect(this.applyEdit(action.edit)).toBe(true);
    const command = typeof action.command === "string" ? (action as Command) : action.command;
    if (command) await this.execute(command.command, command.arguments?.[0]);
  }

  private applyEdit({ changes = {}, documentChanges = [] }: WorkspaceEdit): boolean {
    for (const [uri, edits] of Object.entries(changes)) this.tabs.get(uri)?.apply(edits);
    return (documentChanges as TextDocumentEdit[]).every(({ textDocument, edits }) => {
      const tab = this.tabs.get(textDocument.uri);
      if (tab?.document.version !== textDocument.version) return false;
      tab.apply(edits as TextEdit[]);
      return true;
    });
  }
}

/** A document that is open in the client. */
class Tab {
  constructor(
    private readonly client: Client,
    public document: TextDocument,
  ) {}

  get uri(): string {
    return this.document.uri;
  }

  get text(): string {
    return this.document.getText();
  }

  get diagnostics(): Diagnostic[] {
    return this.client.published(this.uri).at(-1)?.diagnostics ?? [];
  }

  /** The text with its diagnostics marked, once there are some for this version. */
  get marked(): string | undefined {
    const { document } = this;
    if (this.client.published(this.uri).at(-1)?.version !== document.version) return undefined;
    const spans = this.diagnostics.map(({ range }) => ({
      start: document.offsetAt(range.start),
      end: document.offsetAt(range.end),
    }));
    return withMarks(this.text, spans);
  }

  shows(marked: string): Promise<void> {
    return eventually(() => expect(this.marked).toBe(marked));
  }

  rangeOf(part: string) {
    const start = this.text.indexOf(part);
    expect(start, `"${part}" is in the text`).toBeGreaterThanOrEqual(0);
    return { start: this.document.positionAt(start), end: this.document.positionAt(start + part.length) };
  }

  apply(edits: TextEdit[]): void {
    const contentChanges = edits
      .toSorted((a, b) => this.document.offsetAt(a.range.start) - this.document.offsetAt(b.range.start))
      .toReversed()
      .map(({ range, newText }) => ({ range, text: newText }));
    this.send(contentChanges, TextDocument.applyEdits(this.document, edits));
  }

  /** Sends changes as they are given, and takes `result` to be the text after them. */
  send(contentChanges: object[], result: string): void {
    const { uri, languageId, version } = this.document;
    this.document = TextDocument.create(uri, languageId, version + 1, result);
    this.client.notify("textDocument/didChange", { textDocument: { uri, version: version + 1 }, contentChanges });
  }

  replace(part: string, newText: string): void {
    this.apply([{ range: this.rangeOf(part), newText }]);
  }

  /** A keystroke at a time, at the end. */
  type(keys: string): void {
    for (const newText of keys) {
      const end = this.document.positionAt(this.text.length);
      this.apply([{ range: { start: end, end }, newText }]);
    }
  }

  /** With the cursor at the start of `part`. */
  actionsAt(part: string, context: Partial<CodeActionContext> = {}): Promise<CodeAction[]> {
    const { start } = this.rangeOf(part);
    return this.client.connection.sendRequest("textDocument/codeAction", {
      textDocument: { uri: this.uri },
      range: { start, end: start },
      context: { diagnostics: [], ...context },
    });
  }

  async titlesAt(part: string, context?: Partial<CodeActionContext>): Promise<string[]> {
    return (await this.actionsAt(part, context)).map((action) => action.title);
  }

  /** Runs the first action at `part` whose title holds `title`. */
  async choose(part: string, title = ""): Promise<void> {
    const actions = await this.actionsAt(part);
    const action = actions.find((offered) => offered.title.includes(title));
    expect(action, `"${title}" is among ${actions.map((offered) => offered.title)}`).toBeDefined();
    await this.client.run(action as CodeAction);
  }

  close(): void {
    this.client.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
  }
}
