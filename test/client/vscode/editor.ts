import { deepStrictEqual, ok } from "node:assert";
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type CodeAction, commands, languages, type TextDocument, Uri, window, workspace } from "vscode";

const PATIENCE_MS = 120_000;

export async function eventually<T>(read: () => T | PromiseLike<T>, expected: T): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    if (isDeepStrictEqual(await read(), expected)) return;
    await sleep(100);
  }
  deepStrictEqual(await read(), expected);
}

export function inWorkspace(name: string): Uri {
  ok(workspace.workspaceFolders);
  return Uri.joinPath(workspace.workspaceFolders[0].uri, name);
}

export async function write(name: string, text: string): Promise<Uri> {
  await workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return inWorkspace(name);
}

export async function open(name: string, text: string): Promise<TextDocument> {
  return (await window.showTextDocument(await write(name, text))).document;
}

export function findings(uri: Uri) {
  return languages.getDiagnostics(uri).filter(({ source }) => source === "misprint");
}

/** Waits until exactly these words are underlined. */
export function underlines(document: TextDocument, words: string[]): Promise<void> {
  return eventually(() => findings(document.uri).map(({ range }) => document.getText(range)), words);
}

/** Applies the first finding's first quick fix, or the one with such a title. */
export async function quickFix(document: TextDocument, title = /./): Promise<void> {
  const [{ range }] = findings(document.uri);
  const provider = "vscode.executeCodeActionProvider";
  let actions: CodeAction[] = [];
  // VS Code drops the request when any extension registers a provider meanwhile, as the built-in ones do at first.
  // It then answers with nothing or, if a provider was already at work, with a cancellation.
  await eventually(async () => {
    try {
      actions = await commands.executeCommand(provider, document.uri, range, "quickfix", 20);
    } catch (error) {
      if (!(error instanceof Error && error.name === "Canceled")) throw error;
    }
    return actions.length > 0;
  }, true);
  const action = actions.find((candidate) => title.test(candidate.title));
  ok(action, `no ${title} among ${actions.map((candidate) => candidate.title).join("; ")}`);
  if (action.edit) ok(await workspace.applyEdit(action.edit));
  if (action.command) await commands.executeCommand(action.command.command, ...(action.command.arguments ?? []));
}

/** The process ids of the servers that this extension host has started. */
export function serverIds(): number[] {
  const { stdout } = spawnSync("pgrep", ["-P", String(process.pid), "-f", "misprint.js --stdio"], { encoding: "utf8" });
  return stdout.match(/\d+/g)?.map(Number) ?? [];
}
