import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OpenDocument } from "../../server/src/lsp/documents/open-document";
import { COMMANDS, DOCUMENT_STATUS, STATUS } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { writeFiles } from "../support/folder";
import { start, WITH_STATUS } from "./in-process";

const NORMAL = "The affect of ⟦teh⟧ ⟦wrold⟧.";
const LOW = "The affect of ⟦teh⟧ wrold.";
const HIGH = "The ⟦affect⟧ of ⟦teh⟧ ⟦wrold⟧.";

describe("an editor that can be asked", () => {
  test("is asked once for each document, and again after a change, of which only a new sensitivity runs a model", async () => {
    const { client, speller } = await start();
    const tab = await client.opened("a.md", NORMAL);
    tab.type("\n");
    await tab.shows(`${NORMAL}\n`);
    expect(client.sent("workspace/configuration")).toEqual([
      { items: [{ section: "misprint" }] },
      { items: [{ section: "misprint", scopeUri: tab.uri }] },
    ]);
    client.settings = () => ({ sensitivity: "high", severity: "warning" });
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await tab.shows(`${HIGH}\n`);
    expect(tab.diagnostics.map(({ severity }) => severity)).toEqual([2, 2, 2]);
    client.settings = () => ({ sensitivity: "high", severity: "error" });
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await expect.poll(() => tab.diagnostics.map(({ severity }) => severity)).toEqual([1, 1, 1]);
    expect(speller.calls).toHaveLength(2);
  });

  test("and fails is served with the defaults", async () => {
    const { client } = await start({ settings: () => Promise.reject(new Error("no")) });
    await client.opened("a.md", NORMAL);
  });

  test("and is slow is served with the defaults until it answers", async () => {
    let answer = (_settings: object) => {};
    const answered = new Promise((resolve) => {
      answer = resolve;
    });
    const { client } = await start({ settings: () => answered });
    const tab = await client.opened("a.md", NORMAL);
    answer({ sensitivity: "high" });
    await tab.shows(HIGH);
  });

  test("late has only the document that the answer is for checked again", async () => {
    const answers = new Map<string | undefined, (settings: object) => void>();
    const { client } = await start({ settings: (scope) => new Promise((answer) => answers.set(scope, answer)) });
    const checks = vi.spyOn(OpenDocument.prototype, "check");
    onTestFinished(() => checks.mockRestore());
    const tabs = await Promise.all(["a.md", "b.md", "c.md"].map((name) => client.opened(name, NORMAL)));
    // The project's terms arrive, and have each document checked a second time.
    await eventually(() => expect(checks).toHaveBeenCalledTimes(6));
    checks.mockClear();
    answers.get(undefined)?.({ sensitivity: "low" });
    answers.get(tabs[0].uri)?.({});
    answers.get(tabs[1].uri)?.({ sensitivity: "high" });
    await tabs[1].shows(HIGH);
    expect(checks).toHaveBeenCalledTimes(1);
  });
});

test.each([
  ["bare", (settings: object) => settings],
  ["under our name", (misprint: object) => ({ misprint })],
])("an editor may start with settings and push others, %s", async (_, wrap) => {
  const initializationOptions = wrap({ sensitivity: "low", severity: "error" });
  const { client } = await start({ params: { capabilities: {}, initializationOptions } });
  const tab = await client.opened("a.md", LOW);
  client.notify("workspace/didChangeConfiguration", { settings: wrap({ sensitivity: "high" }) });
  await tab.shows(HIGH);
  expect(tab.diagnostics[0].severity).toBe(1);
});

test("the project wins over the editor, and a flag over both", async () => {
  const setup = { files: { ".misprint.json": '{"sensitivity": "low"}' }, settings: () => ({ sensitivity: "normal" }) };
  await (await start(setup)).client.opened("a.md", LOW);
  await (await start({ ...setup, flags: { sensitivity: "high" } })).client.opened("a.md", HIGH);
});

test("files that change on disk take effect, though the editor watches none", async () => {
  const { client, configFolder } = await start();
  const tab = await client.opened("a.md", NORMAL);
  writeFiles(client.folder, { ".misprint.json": '{"sensitivity": "high"}' });
  await tab.shows(HIGH);
  writeFiles(client.folder, { ".misprint-words": "wrold\n" });
  await tab.shows("The ⟦affect⟧ of ⟦teh⟧ wrold.");
  writeFiles(configFolder, { "misprint/words": "teh\n" });
  await tab.shows("The ⟦affect⟧ of teh wrold.");
});

test("a macro file is picked up in a folder that is made later, and dropped with that folder", async () => {
  const { client } = await start();
  const text =
    "\\documentclass{article}\\input{tex/own/macros}\\begin{document}\nSee \\shout{⟦teh⟧ word here}.\\end{document}";
  const tab = await client.opened("main.tex", text);
  writeFiles(client.folder, { "tex/own/macros.tex": "\\newcommand{\\shout}[1]{\\texttt{#1}}\n" });
  await tab.shows(tab.text);
  renameSync(join(client.folder, "tex"), join(client.folder, "old"));
  await tab.shows(text);
});

test("a wrong setting is named once, and checking goes on", async () => {
  const { client } = await start({ files: { ".misprint.json": '{"sensitivity": "loud"}' } });
  await client.opened("a.md", NORMAL);
  await client.opened("b.md", NORMAL);
  expect(client.messages()).toEqual([expect.stringMatching(/\.misprint\.json: "sensitivity" must be one of/)]);
});

test("each workspace folder has its own settings and words, also one that is added later", async () => {
  const { client } = await start({
    files: { "one/.misprint-words": "wrold\n", "two/.misprint-words": "teh\n" },
    settings: (scope) => (scope?.includes("/two/") ? { sensitivity: "high" } : null),
    params: (client) => ({ workspaceFolders: [{ name: "one", uri: client.uri("one") }] }),
  });
  await client.opened("one/a.md", LOW);
  const tab = await client.opened("two/a.md", "The ⟦affect⟧ of ⟦teh⟧ wrold.");
  const added = [{ name: "two", uri: client.uri("two") }];
  client.notify("workspace/didChangeWorkspaceFolders", { event: { added, removed: [] } });
  await tab.shows("The ⟦affect⟧ of teh ⟦wrold⟧.");
});

test("models and device come from the user alone, never from a project or a folder's settings", async () => {
  const { client, choices } = await start({
    files: { ".misprint.json": '{"models": ["project"], "device": "gpu"}' },
    settings: (scope) => (scope ? { models: ["folder"], device: "gpu" } : { models: ["mine"], device: "cpu" }),
  });
  await client.opened("a.md", NORMAL);
  expect(new Set(choices.map((choice) => JSON.stringify(choice)))).toEqual(
    new Set(['{"device":"cpu","models":["mine"]}']),
  );
});

describe("a model that fails", () => {
  test("to load shows in the status until the settings are mended", async () => {
    const { client } = await start({ params: WITH_STATUS, settings: () => ({ models: ["missing"] }) });
    const tab = await client.opened("a.md", "We recieve it.");
    await eventually(() =>
      expect(client.sent(STATUS).at(-1)).toMatchObject({ problem: "The model folder is missing" }),
    );
    client.settings = () => null;
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await tab.shows("We ⟦recieve⟧ it.");
    await eventually(() => expect(client.sent(STATUS).at(-1)).toEqual({ checking: false, device: "cpu" }));
    expect(client.messages()).toEqual([]);
  });

  test("later leaves no stale diagnostics and one message, and results recover", async () => {
    const { client, speller } = await start();
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
    speller.before = () => Promise.reject(new Error("The detector is damaged"));
    for (const text of ["All. We recieve it.", "Now. We recieve it."]) {
      tab.replace(tab.text, text);
      await tab.shows(text);
    }
    expect(client.messages()).toEqual(["Misprint: The detector is damaged"]);
    speller.before = () => {};
    tab.type("\n");
    await tab.shows("Now. We ⟦recieve⟧ it.\n");
  });
});

test("a file can be turned off, and one that the settings skip can be turned on", async () => {
  const { client } = await start({ params: WITH_STATUS });
  const tab = await client.opened("a.md", NORMAL);
  const off = { uri: tab.uri, skipped: "not checked: it is turned off for this file" };
  expect(await client.execute(COMMANDS.toggle, { uri: tab.uri })).toEqual(off);
  expect([tab.diagnostics, client.sent(DOCUMENT_STATUS).at(-1)]).toEqual([[], off]);
  expect(await client.execute(COMMANDS.toggle, { uri: tab.uri })).toEqual({ uri: tab.uri });
  await tab.shows(NORMAL);

  const text = await client.opened("a.txt", "We recieve it.", "plaintext");
  expect(await client.execute(COMMANDS.toggle, { uri: text.uri })).toEqual({ uri: text.uri });
  await text.shows("We ⟦recieve⟧ it.");
});
