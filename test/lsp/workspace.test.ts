import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
    /^mine begin(,mine report){4},mine end$/,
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
