import {
  type CancellationToken,
  CodeActionKind,
  type Connection,
  DidChangeWatchedFilesNotification,
  DidChangeWorkspaceFoldersNotification,
  ErrorCodes,
  LSPErrorCodes,
  Position,
  Range,
  ResponseError,
  type ServerCapabilities,
  TextDocumentItem,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { IGNORE_FILE, SETTINGS_FILE, WORDS_FILE } from "../project/project";
import { isTable } from "../project/settings/resolve";
import { codeActions } from "./actions/code-actions";
import { demand, documentOf, execute, wordList } from "./actions/commands";
import { nextFinding } from "./actions/next-finding";
import { pathOf } from "./editor/uris";
import { COMMANDS, FIX_ALL_KIND, FIX_ON_SAVE_KIND, NEXT_FINDING, WORD_LIST } from "./protocol";
import { Session, type SessionOptions } from "./session";

/** Routes the editor's messages to a session. Diagnostics are pushed, so pulling them is not offered. */
export function listen(connection: Connection, options: SessionOptions): void {
  let session: Session | undefined;
  let isShutDown = false;

  async function answer<T>(token: CancellationToken, work: (session: Session, signal: AbortSignal) => Promise<T>) {
    if (isShutDown) throw new ResponseError(ErrorCodes.InvalidRequest, "The server has been shut down");
    if (!session) throw new ResponseError(ErrorCodes.ServerNotInitialized, "The server has not been initialized");
    const request = new AbortController();
    const abort = () => request.abort();
    const { signal: shutdown } = session;
    if (token.isCancellationRequested) abort();
    token.onCancellationRequested(abort);
    shutdown.addEventListener("abort", abort);
    try {
      return await work(session, request.signal);
    } catch (error) {
      if (error instanceof ResponseError) throw error;
      if (request.signal.aborted) throw new ResponseError(LSPErrorCodes.RequestCancelled, "The request was cancelled");
      throw new ResponseError(LSPErrorCodes.RequestFailed, (error as Error).message);
    } finally {
      shutdown.removeEventListener("abort", abort);
    }
  }

  connection.onInitialize((params) => {
    if (session || isShutDown) throw new ResponseError(ErrorCodes.InvalidRequest, "The server is initialized already");
    session = new Session(connection, params, options);
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) =>
      session?.foldersChanged(event.added, event.removed),
    );
    return { capabilities: capabilities(session), serverInfo: { name: "misprint", version: options.version } };
  });

  connection.onInitialized(() => {
    session?.onStatus();
    if (!session?.editor.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    // The workspace watches these itself, but a system can run out of watches.
    const watchers = [SETTINGS_FILE, WORDS_FILE, IGNORE_FILE].map((name) => ({ globPattern: `**/${name}` }));
    connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  });

  connection.onDidOpenTextDocument(({ textDocument }) => {
    demand(TextDocumentItem.is(textDocument), '"textDocument" must have a URI, a language, a version and a text');
    session?.open(textDocument);
  });
  connection.onDidChangeTextDocument(({ textDocument, contentChanges }) =>
    session?.documents.get(textDocument.uri)?.edit(contentChanges, textDocument.version),
  );
  connection.onDidCloseTextDocument(({ textDocument }) => session?.close(textDocument.uri));
  connection.onDidChangeConfiguration((params) => session?.settingsChanged(params?.settings));
  connection.onDidChangeWatchedFiles(({ changes }) =>
    session?.engine.changed(changes.flatMap(({ uri }) => pathOf(uri) ?? [])),
  );

  connection.onCodeAction((params, token) =>
    answer(token, (session, signal) => {
      demand(typeof params.textDocument?.uri === "string", '"textDocument" must have a URI');
      demand(Range.is(params.range), '"range" must be a range');
      const context = isTable(params.context) ? params.context : { diagnostics: [] };
      demand(Array.isArray(context.only ?? []), '"only" must be a list');
      return codeActions(session, { ...params, context }, signal);
    }),
  );
  connection.onExecuteCommand((params, token, progress) =>
    answer(token, (session, signal) => execute(session, params, signal, progress)),
  );
  connection.onRequest(WORD_LIST, (params: unknown, token?: CancellationToken) => {
    demand(token, "they must be an object");
    return answer(token, (session) => wordList(session, params));
  });
  connection.onRequest(NEXT_FINDING, (params: unknown, token?: CancellationToken) => {
    demand(token && isTable(params), "they must be an object");
    const { position } = params;
    demand(position === undefined || Position.is(position), '"position" must be a position');
    return answer(token, (session, signal) => nextFinding(session, documentOf(session, params), position, signal));
  });

  connection.onShutdown(() => {
    isShutDown = true;
    session?.shutDown();
    session = undefined;
  });
  connection.listen();
}

function capabilities({ editor }: Session): ServerCapabilities {
  const hasKinds = editor.capabilities.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    codeActionProvider: hasKinds
      ? { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND, FIX_ON_SAVE_KIND] }
      : true,
    executeCommandProvider: { commands: Object.values(COMMANDS), workDoneProgress: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}
