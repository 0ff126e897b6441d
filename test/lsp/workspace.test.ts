import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { writeFiles } from "../support/folder";
import type { Client } from "./client";
import { start } from "./in-process";

const files = {
  "a.md": "\uFEFFWe recieve it.\r\n",
  "docs/b.tex": "We like zorbing.\n",
  "clean.md": "All is well.\n",
  "binary.md": new Uint8Array([0, 1, 2]),
  "code.js": "teh",
};

const shown = (client: Client, name: string) =>
  client
    .published(name)
    .at(-1)
    ?.diagnostics.map(({ message }) => message.split('"')[1]);

test("the workspace is checked with progress, and one bad file does not stop it", async () => {
  const { client } = await start({ files });
  const params = { command: COMMANDS.checkWorkspace, workDoneToken: "mine" };
  const result = await client.connection.sendRequest("workspace/executeCommand", params);
  expect(result).toEqual({ files: 3, findings: 2, failed: 1, cancelled: false });
  expect(Object.keys(files).map((name) => shown(client, name))).toEqual([["recieve"], ["zorbing"], ...Array(3)]);
  expect(client.published("a.md")[0].diagnostics[0].range.start).toEqual({ line: 0, character: 3 });
  const steps = client.sent<{ token: string; value: { kind: string } }>("$/progress");
  expect(steps.map(({ token, value }) => `${token} ${value.kind}`).join()).toMatch(
    /^mine begin(,mine report)+,mine end$/,
  );
  expect(client.sent<{ message: string }>("window/logMessage")[0].message).toMatch(/binary\.md: not UTF-8/);
});

test("an open file counts as the editor holds it", async () => {
  const { client } = await start({ files });
  const tab = client.open("a.md", "Now teh text has teh edits.");
  expect(await client.execute(COMMANDS.checkWorkspace)).toMatchObject({ files: 3, findings: 3 });
  await tab.shows("Now ⟦teh⟧ text has ⟦teh⟧ edits.");
});

test("findings in closed files follow the word lists and the disk", async () => {
  const { client } = await start({ files });
  await client.execute(COMMANDS.checkWorkspace);
  await client.execute(COMMANDS.addWord, { uri: client.uri("a.md"), word: "zorbing", list: "project" });
  await eventually(() => expect(shown(client, "docs/b.tex")).toEqual([]));
  writeFiles(client.folder, { "a.md": "Now teh text.\n" });
  await eventually(() => expect(shown(client, "a.md")).toEqual(["teh"]));
  rmSync(join(client.folder, "a.md"));
  await eventually(() => expect(shown(client, "a.md")).toEqual([]));
});

test("a file that opens under another spelling of its URI is not listed twice", async () => {
  const { client } = await start({ files });
  await client.execute(COMMANDS.checkWorkspace);
  await client.opened(client.uri("a.md").replace(/a\.md$/, "%61.md"), "We ⟦recieve⟧ it.");
  expect(shown(client, "a.md")).toEqual([]);
});

test.each(["its request", "its own progress"])("the check can be cancelled through %s", async (way) => {
  const { client, speller, hold } = await start({ files });
  const release = hold("detect");
  const source = new CancellationTokenSource();
  const params = { command: COMMANDS.checkWorkspace };
  const result = client.connection.sendRequest("workspace/executeCommand", params, source.token);
  await eventually(() => expect(speller.calls).toHaveLength(1));
  if (way === "its request") source.cancel();
  else client.notify("window/workDoneProgress/cancel", client.sent("window/workDoneProgress/create")[0]);
  await client.roundTrip();
  release();
  expect(await result).toMatchObject({ files: 0, cancelled: true });
  expect(speller.calls).toHaveLength(1);
});

describe("after a check of the workspace", () => {
  async function checked(setup: Parameters<typeof start>[0] = { files }) {
    const session = await start(setup);
    const { client } = session;
    await client.execute(COMMANDS.checkWorkspace);
    const lists = (name: string, words: string[]) => eventually(() => expect(shown(client, name) ?? []).toEqual(words));
    const move = (from: string, to: string) => renameSync(join(client.folder, from), join(client.folder, to));
    return { ...session, lists, move };
  }

  test("a file that is visited keeps its findings throughout", async () => {
    const { client } = await checked();
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.\r\n");
    tab.close();
    await eventually(() => expect(client.published("a.md").at(-1)).not.toHaveProperty("version"));
    expect(client.published("a.md").map(({ diagnostics }) => diagnostics.length)).toEqual([1, 1, 1]);
  });

  test.each([
    ["a.md", "Now ⟦teh⟧ text.", ["recieve"]],
    ["clean.md", "Now ⟦teh⟧ text.", []],
  ])("%s is shown as it is on disk when its edits are discarded", async (name, edited, words) => {
    const { client, lists } = await checked();
    (await client.opened(name, edited)).close();
    await lists(name, words);
  });

  test("a file that was open during the check is listed when it closes", async () => {
    const { client } = await start({ files });
    const tab = await client.opened("a.md", "Now it is clean.");
    await client.execute(COMMANDS.checkWorkspace);
    tab.close();
    await eventually(() => expect(shown(client, "a.md")).toEqual(["recieve"]));
  });

  test("a notebook is listed again when its last cell closes", async () => {
    const notebook = JSON.stringify({ cells: [{ cell_type: "markdown", source: ["We recieve it."] }] });
    const { client, lists } = await checked({ files: { "n.ipynb": notebook } });
    const cell = `${client.uri("n.ipynb").replace("file://", "vscode-notebook-cell:")}#W0sZmlsZQ%3D%3D`;
    const tab = await client.opened(cell, "We ⟦recieve⟧ it.");
    await lists("n.ipynb", []);
    tab.close();
    await lists("n.ipynb", ["recieve"]);
    await lists(cell, []);
  });

  test("findings follow a file and a folder that are renamed, and come with a new file", async () => {
    const { client, lists, move } = await checked();
    mkdirSync(join(client.folder, "new"));
    move("a.md", "new/moved.md");
    await lists("new/moved.md", ["recieve"]);
    await lists("a.md", []);
    move("docs", "manual");
    await lists("manual/b.tex", ["zorbing"]);
    await lists("docs/b.tex", []);
    writeFiles(client.folder, { "manual/c.md": "See teh end.\n", "clean.md": "A seperate note.\n" });
    await lists("manual/c.md", ["teh"]);
    await lists("clean.md", ["seperate"]);
  });

  test("they follow the settings, also into files that had none, and ask again only at a new sensitivity", async () => {
    const { client, speller, lists } = await checked({ files: { ...files, "faint.md": "The affect of it.\n" } });
    client.settings = () => ({ sensitivity: "high", ignorePaths: ["docs"] });
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await lists("faint.md", ["affect"]);
    await lists("docs/b.tex", []);
    const asked = speller.calls.length;
    writeFiles(client.folder, { ".misprint.json": '{"sensitivity": "normal", "ignorePaths": []}' });
    await lists("faint.md", []);
    client.settings = () => null;
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await lists("docs/b.tex", ["zorbing"]);
    expect(speller.calls).toHaveLength(asked);
    writeFiles(client.folder, { ".gitignore": "a.md\n" });
    await lists("a.md", []);
  });

  test("they follow a term that another file teaches", async () => {
    const { client, lists } = await checked();
    writeFiles(client.folder, { "clean.md": "Call `zorbing` now.\n\nThe zorbing is fun, and all zorbing ends.\n" });
    await lists("docs/b.tex", []);
    writeFiles(client.folder, { "clean.md": "All is well.\n" });
    await lists("docs/b.tex", ["zorbing"]);
  });

  test("a file that is turned off has none when closed, nor in the next check", async () => {
    const { client, lists } = await checked();
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
    await client.execute(COMMANDS.toggle, { uri: tab.uri });
    tab.close();
    expect(await client.execute(COMMANDS.checkWorkspace)).toMatchObject({ findings: 1, failed: 1 });
    await lists("a.md", []);
  });

  test("a folder that leaves the workspace takes its findings along", async () => {
    const { client, lists } = await checked();
    const removed = [{ name: "", uri: client.uri("") }];
    client.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed } });
    await lists("a.md", []);
  });
});
