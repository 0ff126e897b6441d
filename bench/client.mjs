import { EventEmitter, on, once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { makeFolder } from "./folders.mjs";
import { time } from "./measure.mjs";
import { launch, MISPRINT } from "./programs.mjs";

const LANGUAGE_IDS = { md: "markdown", tex: "latex", rst: "restructuredtext", typ: "typst", adoc: "asciidoc" };

const PATIENCE_MS = 300_000;

/** An editor with the language server running. */
export class Editor {
  /** Emits each publication of diagnostics under its document's URI. */
  publications = new EventEmitter().setMaxListeners(0);
  #statuses = new EventEmitter();
  #shown = new Set();
  #isChecking = false;

  static async start(folder = makeFolder()) {
    const editor = new Editor(folder);
    await editor.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: pathToFileURL(folder).href,
      initializationOptions: { statusNotifications: true },
      capabilities: {
        workspace: { applyEdit: true },
        textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } } },
      },
    });
    await editor.connection.sendNotification("initialized", {});
    return editor;
  }

  constructor(folder) {
    this.folder = folder;
    this.server = launch([...MISPRINT, "--stdio"], { cwd: folder });
    this.server.stderr.pipe(process.stderr);
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onRequest("workspace/applyEdit", () => ({ applied: true }));
    this.connection.onNotification("textDocument/publishDiagnostics", (sent) => this.publications.emit(sent.uri, sent));
    this.connection.onNotification("misprint/documentStatus", ({ uri }) => {
      this.#shown.add(uri);
      this.#statuses.emit("change");
    });
    this.connection.onNotification("misprint/status", ({ checking, problem }) => {
      if (problem) throw new Error(problem);
      this.#isChecking = checking;
      this.#statuses.emit("change");
    });
    this.connection.listen();
  }

  /** Opens a document of blocks. `edited` is the index of the one that `replace` changes, which is one line. */
  open(name, blocks, edited = 0) {
    const uri = pathToFileURL(join(this.folder, name)).href;
    const languageId = LANGUAGE_IDS[name.split(".").at(-1)];
    const textDocument = { uri, languageId, version: 1, text: `${blocks.join("\n\n")}\n` };
    this.connection.sendNotification("textDocument/didOpen", { textDocument });
    const line = blocks.slice(0, edited).reduce((lines, block) => lines + block.split("\n").length + 1, 0);
    return new Document(this, uri, line, blocks[edited]);
  }

  /** Whether a document's first check has ended. A long one shows its first findings well before that. */
  hasChecked({ uri }) {
    return this.#shown.has(uri) && !this.#isChecking;
  }

  async checked(document) {
    while (!this.hasChecked(document))
      await once(this.#statuses, "change", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return document;
  }

  async stop() {
    await this.connection.sendRequest("shutdown");
    this.connection.sendNotification("exit");
    await once(this.server, "exit");
    this.connection.dispose();
  }
}

class Document {
  version = 1;

  constructor(editor, uri, line, text) {
    Object.assign(this, { editor, uri, line, text });
  }

  /** Waits for the diagnostics of the present version; with `isFlagged`, for one in the edited line. */
  async published(isFlagged = true) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for await (const [{ version, diagnostics }] of on(this.editor.publications, this.uri, { signal })) {
      this.diagnostic = diagnostics.find(({ range }) => range.start.line === this.line);
      if (version === this.version && (this.diagnostic || !isFlagged)) return;
    }
  }

  /** Milliseconds from replacing the edited line to its diagnostics. The server does not debounce such an edit. */
  replace(text, isFlagged) {
    const { editor, uri, line } = this;
    const range = { start: { line, character: 0 }, end: { line, character: this.text.length } };
    const change = { textDocument: { uri, version: ++this.version }, contentChanges: [{ range, text }] };
    this.text = text;
    return time(() => {
      editor.connection.sendNotification("textDocument/didChange", change);
      return this.published(isFlagged);
    });
  }

  /** Milliseconds for the quick fixes of the edited line's first finding. */
  quickFixes() {
    const { editor, uri, diagnostic } = this;
    const context = { diagnostics: [diagnostic], only: ["quickfix"] };
    return time(async () => {
      const request = { textDocument: { uri }, range: diagnostic.range, context };
      const actions = await editor.connection.sendRequest("textDocument/codeAction", request);
      if (!actions.some(({ edit }) => edit)) throw new Error(`no suggestion for: ${diagnostic.message}`);
    });
  }

  fixAll() {
    const command = { command: "misprint.fixAll", arguments: [{ uri: this.uri }] };
    return this.editor.connection.sendRequest("workspace/executeCommand", command);
  }
}
