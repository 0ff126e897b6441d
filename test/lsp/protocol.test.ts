import { expect, test } from "vitest";
import { ErrorCodes, LSPErrorCodes } from "vscode-languageserver/node";
import { COMMANDS, WORD_LIST } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { connect, start } from "./in-process";

test("diagnostics are pushed, so pulling is not offered", async () => {
  const { initialized } = await start();
  expect(initialized.serverInfo).toEqual({ name: "misprint", version: "1.2.3" });
  expect(initialized.capabilities.textDocumentSync).toEqual({ openClose: true, change: 2 });
  expect(initialized.capabilities.diagnosticProvider).toBeUndefined();
});

test("requests are refused before initialize and after shutdown", async () => {
  const { client } = connect();
  const request = () => client.execute(COMMANDS.checkWorkspace);
  await expect(request()).rejects.toMatchObject({ code: ErrorCodes.ServerNotInitialized });
  await client.initialize();
  await expect(client.initialize()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
  await client.connection.sendRequest("shutdown");
  await expect(request()).rejects.toMatchObject({ code: ErrorCodes.InvalidRequest });
});

test("shutdown does not wait for a model, and answers the requests that do", async () => {
  const { client, speller, hold } = await start();
  hold("detect");
  const actions = client.open("a.md", "We recieve it.").actionsAt("recieve");
  await eventually(() => expect(speller.calls).toHaveLength(1));
  const outcome = actions.catch((error) => error.code);
  expect(await client.connection.sendRequest("shutdown")).toBeNull();
  expect([[], LSPErrorCodes.RequestCancelled]).toContainEqual(await outcome);
});

test("malformed requests get an error, and the server goes on", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
  const { uri } = tab;
  const range = tab.rangeOf("recieve");
  const command = (name: string, argument?: unknown) => ({ command: name, arguments: [argument] });
  const requests: [string, unknown][] = [
    ["textDocument/codeAction", {}],
    ["textDocument/codeAction", { textDocument: { uri }, range: { start: 1 } }],
    ["textDocument/codeAction", { textDocument: { uri }, range, context: { only: "quickfix" } }],
    ["workspace/executeCommand", {}],
    ["workspace/executeCommand", command("constructor")],
    ["workspace/executeCommand", command(COMMANDS.addWord, { uri, word: 7 })],
    ["workspace/executeCommand", command(COMMANDS.addWord, { uri, word: "a", list: "../other" })],
    ["workspace/executeCommand", command(COMMANDS.ignore, { uri })],
    ["workspace/executeCommand", command(COMMANDS.applyFix, { uri, version: 1, edits: [null] })],
    ["workspace/executeCommand", command(COMMANDS.fixAll, { uri: client.uri("closed.md") })],
    ["workspace/executeCommand", command(COMMANDS.toggle)],
    [WORD_LIST, { list: 1 }],
  ];
  for (const [method, params] of requests) {
    const answer = client.connection.sendRequest(method, params);
    await expect(answer, JSON.stringify(params)).rejects.toMatchObject({ code: ErrorCodes.InvalidParams });
  }
  await expect(client.connection.sendRequest(WORD_LIST)).rejects.toMatchObject({ code: ErrorCodes.InvalidParams });
  await tab.choose("recieve");
  await tab.shows("We receive it.");
});

test("malformed notifications and bytes change nothing", async () => {
  const { client, toServer } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
  const textDocument = { uri: tab.uri, version: 2 };
  const good = { range: tab.rangeOf("We"), text: "Lost" };
  client.notify("textDocument/didOpen", { textDocument: { uri: tab.uri, text: 7 } });
  client.notify("textDocument/didChange", { textDocument });
  client.notify("textDocument/didChange", { textDocument, contentChanges: [good, { range: {}, text: "x" }] });
  client.notify("textDocument/didChange", { textDocument: { uri: "never:opened" }, contentChanges: [good] });
  for (const method of [
    "textDocument/didClose",
    "workspace/didChangeWatchedFiles",
    "workspace/didChangeWorkspaceFolders",
  ]) {
    client.notify(method, {});
  }
  await client.roundTrip();
  for (const body of ["{not json", "null", "[]", '{"id":99}'])
    toServer.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  tab.replace("it.", "teh mail.");
  await tab.shows("We ⟦recieve⟧ ⟦teh⟧ mail.");
});
