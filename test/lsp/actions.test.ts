import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { COMMANDS, WORD_LIST } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { start } from "./in-process";

const FIX_ALL = "Fix all sure spelling errors in this file";
const adding = (word: string) => [`Add "${word}" to the project's word list`, `Add "${word}" to the user's word list`];

test.each([
  ["We ⟦recieve⟧ it.", ['Change "recieve" to "receive"', ...adding("recieve"), 'Ignore "recieve" here']],
  ["We like ⟦zorbing⟧.", [...adding("zorbing"), 'Ignore "zorbing" here']],
  ["See ⟦the the⟧ end.", ['Remove the repeated "the"', 'Ignore "the the" here']],
  [
    "On ⟦casual⟧ inference.",
    ['Change "casual" to "causal"', 'Allow the phrase "casual inference"', 'Ignore "casual" here'],
  ],
  [
    "Most ⟦ofthe⟧ pages.",
    ['Split "ofthe" into "of the"', "Repair the spacing of this paragraph", ...adding("ofthe"), 'Ignore "ofthe" here'],
  ],
])("the actions for %s", async (marked, titles) => {
  const { client } = await start();
  const tab = await client.opened("a.md", marked);
  expect(await tab.titlesAt(marked.split(/[⟦⟧]/)[1])).toEqual(titles);
});

test.each([
  ["We ⟦recieve⟧ it.", "We receive it."],
  ["The ⟦exper iment⟧ failed.", "The experiment failed."],
  ["We **⟦rec**ieve⟧ it.", "We **rec**eive it."],
])("the first fix of %s is preferred, and clears it", async (marked, fixed) => {
  const { client } = await start();
  const tab = await client.opened("a.md", marked);
  const [first, ...others] = await tab.actionsAt(marked.split(/[⟦⟧]/)[1]);
  expect(first).toMatchObject({ kind: "quickfix", isPreferred: true, diagnostics: tab.diagnostics });
  expect(others.filter((action) => action.isPreferred)).toEqual([]);
  await client.run(first);
  await tab.shows(fixed);
});

test("a repair of spacing leaves line breaks, ties and double spaces", async () => {
  const { client } = await start();
  const tab = client.open("a.tex", "Most ofthe  exper iment, exper~iment, exper\niment, exper  iment.");
  await tab.choose("ofthe", "Repair");
  expect(tab.text).toBe("Most of the  experiment, exper~iment, exper\niment, exper  iment.");
});

test("a non-word can be fixed everywhere, in the case that it has", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", "⟦Teh⟧ start.\n\nAnd ⟦teh⟧ end, not `teh`.");
  await tab.choose("teh", "everywhere (2 times)");
  await tab.shows("The start.\n\nAnd the end, not `teh`.");
});

test("the first fix for a name in code is for the whole file", async () => {
  const { client } = await start({ files: { ".misprint.json": '{"code": true}' } });
  const tab = await client.opened("a.js", "⟦recieve⟧All(on⟦Recieve⟧);");
  const [first] = await tab.actionsAt("recieve");
  await client.run(first);
  await tab.shows("receiveAll(onReceive);");
});

describe("the corrector runs", () => {
  test("for a finding under the cursor, once, and nowhere else", async () => {
    const { client, speller } = await start();
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.\n\nMost ⟦ofthe⟧ pages.");
    expect(await tab.actionsAt("pages", { triggerKind: 2 })).toEqual([]);
    expect(await tab.actionsAt("recieve", { only: ["refactor"] })).toEqual([]);
    expect(speller.calls.map((call) => call.model)).toEqual(["detect", "detect"]);
    expect(await tab.actionsAt("recieve", { triggerKind: 2 })).toEqual(
      await tab.actionsAt(" it", { only: ["quickfix"] }),
    );
    expect(speller.calls.slice(2)).toEqual([{ model: "suggest", paragraph: "We recieve it.", priority: "suggestion" }]);
  });

  test("for a diagnostic that the editor names beside the cursor", async () => {
    const { client } = await start();
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
    expect(await tab.titlesAt("We", { diagnostics: tab.diagnostics })).toContain('Change "recieve" to "receive"');
  });

  test("for a few findings of a large selection", async () => {
    const { client, speller } = await start();
    const tab = client.open("a.md", Array.from({ length: 10 }, (_, index) => `See teh ${index}.`).join("\n\n"));
    const params = { textDocument: { uri: tab.uri }, range: tab.rangeOf(tab.text), context: { diagnostics: [] } };
    await client.connection.sendRequest("textDocument/codeAction", params);
    expect(speller.asked("suggest")).toHaveLength(3);
  });
});

test("a message names the first suggestion once it is known, for as long as its paragraph is the same", async () => {
  const { client, speller } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.\n\nSee ⟦teh⟧ end.");
  const messages = () => tab.diagnostics.map(({ message }) => message);
  const [plain, other] = ['"recieve" looks misspelled', '"teh" looks misspelled'];
  expect(messages()).toEqual([plain, other]);
  await tab.actionsAt("recieve");
  expect(messages()).toEqual([`${plain}. Did you mean "receive"?`, other]);
  tab.replace("We", "New.\n\nWe");
  await tab.shows("New.\n\nWe ⟦recieve⟧ it.\n\nSee ⟦teh⟧ end.");
  expect(messages()).toEqual([`${plain}. Did you mean "receive"?`, other]);
  tab.replace("it.", "mail.");
  await tab.shows("New.\n\nWe ⟦recieve⟧ mail.\n\nSee ⟦teh⟧ end.");
  expect(messages()).toEqual([plain, other]);
  expect(speller.asked("suggest")).toEqual(["We recieve it."]);
});

test("a rule's suggestion is in the message from the start", async () => {
  const { client } = await start({ settings: () => ({ dialect: "us" }) });
  const tab = await client.opened("a.md", "A red ⟦colour⟧.");
  expect(tab.diagnostics[0].message).toMatch(/\. Did you mean "color"\?$/);
});

test("a move of the cursor is answered while the detector is at work", async () => {
  const { client, hold } = await start();
  hold("detect");
  expect(await client.open("a.md", "We recieve it.").actionsAt("it", { triggerKind: 2 })).toEqual([]);
});

test("no fix is offered for a text that changed while the corrector ran", async () => {
  const { client, speller, hold } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
  const release = hold("suggest");
  const actions = tab.actionsAt("recieve");
  await eventually(() => expect(speller.asked("suggest")).toHaveLength(1));
  tab.replace("We", "All of us");
  await client.roundTrip();
  release();
  expect(await actions).toEqual([]);
});

test("a cancelled request is answered", async () => {
  const { client, hold } = await start();
  hold("detect");
  const tab = client.open("a.md", "We recieve it.");
  const source = new CancellationTokenSource();
  const params = { textDocument: { uri: tab.uri }, range: tab.rangeOf("recieve"), context: { diagnostics: [] } };
  const actions = client.connection.sendRequest("textDocument/codeAction", params, source.token);
  await client.roundTrip();
  source.cancel();
  await expect(actions).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
});

test("a damaged corrector is reported once, and words can still be kept", async () => {
  const { client, speller } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
  speller.before = () => Promise.reject(new Error("The corrector is damaged"));
  await tab.actionsAt("recieve");
  expect(await tab.titlesAt("recieve")).toEqual([...adding("recieve"), 'Ignore "recieve" here']);
  expect(client.messages()).toEqual(["Misprint: The corrector is damaged"]);
});

describe("fix all", () => {
  const before = "We ⟦recieve⟧ ⟦teh⟧ ⟦wrold⟧.\n\n> A ⟦seperate⟧ quotation.\n";
  const after = "We receive the ⟦wrold⟧.\n\n> A ⟦seperate⟧ quotation.\n";

  test.each(["source.fixAll.misprint", "source.misprint.fixAll"])(
    "answers to %s, and not to a generic kind on save",
    async (kind) => {
      const { client, speller } = await start();
      const tab = await client.opened("a.md", before);
      expect(await tab.actionsAt("teh", { only: ["source.fixAll"], triggerKind: 2 })).toEqual([]);
      expect(await tab.actionsAt("teh", { only: ["source"], triggerKind: 2 })).toEqual([]);
      expect(await tab.titlesAt("teh", { only: ["source"], triggerKind: 1 })).toEqual([FIX_ALL]);
      expect(speller.asked("suggest")).toEqual([]);
      const actions = await tab.actionsAt("We", { only: [kind], triggerKind: 2 });
      expect(actions).toMatchObject([{ title: FIX_ALL, kind }]);
      await client.run(actions[0]);
      await tab.shows(after);
    },
  );

  test("on saving a file that is not checked does nothing", async () => {
    const { client } = await start({ settings: () => ({ ignorePaths: ["a.md"] }) });
    expect(await client.open("a.md", before).actionsAt("We", { only: ["source.fixAll.misprint"] })).toEqual([]);
  });

  test("is among the quick fixes, for editors with one menu", async () => {
    const { client } = await start();
    const tab = await client.opened("a.md", before);
    await tab.choose("wrold", FIX_ALL);
    await tab.shows(after);
    await tab.choose("wrold", FIX_ALL);
    expect(client.messages()).toEqual([
      "Misprint fixed 2 findings and left 2 for you to judge.",
      "Misprint fixed no findings and left 2 for you to judge.",
    ]);
  });

  test.each([
    ["a wrong value", { files: { ".misprint.json": '{"words": "teh"}' } }],
    ["a file that is not JSON", { files: { ".misprint.json": '{"words": ["teh"' } }],
    ["a missing word list", { settings: () => ({ wordLists: ["missing.txt"] }) }],
    ["a macro file that is no text", { files: { "macros.tex": new Uint8Array([92, 0, 100, 0]) } }],
    ["an editor that has not answered", { settings: () => new Promise(() => {}) }],
  ])("changes nothing where the settings have %s, and says so", async (_, setup) => {
    const { client } = await start(setup);
    const tab = client.open("a.tex", `\\input{macros}\n\n${before}`);
    const refusal = "Nothing was fixed, since the settings cannot be relied on: ";
    await expect(client.execute(COMMANDS.fixAll, { uri: tab.uri })).rejects.toThrow(refusal);
    expect(await tab.actionsAt("We", { only: ["source.misprint.fixAll"] })).toEqual([]);
    await tab.choose("recieve", FIX_ALL);
    expect(client.messages().filter((message) => message.includes(refusal))).toHaveLength(2);
    expect(client.sent("workspace/applyEdit")).toEqual([]);
  });

  test("lets an edit through, and then fixes the text as it has become", async () => {
    const { client, speller, hold } = await start();
    const tab = await client.opened("a.md", before);
    const release = hold("suggest");
    const result = client.execute(COMMANDS.fixAll, { uri: tab.uri });
    await eventually(() => expect(speller.calls.at(-1)).toMatchObject({ model: "suggest", priority: "background" }));
    tab.replace("We", "New.\n\nWe");
    await tab.shows(`New.\n\n${before}`);
    release();
    expect(await result).toEqual({ fixed: 2, left: 2 });
    await tab.shows(`New.\n\n${after}`);
  });
});

describe("keeping a word", () => {
  test("in the project's list updates every open document, and runs no model", async () => {
    const { client, speller } = await start({ files: { ".misprint-words": "# Ours\r\nfirst" } });
    const tabs = [await client.opened("a.md", "We like ⟦zorbing⟧."), await client.opened("b.tex", "⟦Zorbing⟧ is fun.")];
    await tabs[0].choose("zorbing", "project's word list");
    expect(tabs[0].diagnostics).toEqual([]);
    await Promise.all(tabs.map((tab) => tab.shows(tab.text)));
    expect(readFileSync(join(client.folder, ".misprint-words"), "utf8")).toBe("# Ours\r\nfirst\r\nzorbing\r\n");
    expect(speller.asked("detect")).toHaveLength(2);
  });

  test("in the user's list is the only way outside any project", async () => {
    const { client, configFolder } = await start({ params: { rootUri: null } });
    const tab = await client.opened("untitled:1", "We like ⟦zorbing⟧.");
    await tab.choose("zorbing", "word list");
    await tab.shows("We like zorbing.");
    expect(readFileSync(join(configFolder, "misprint/words"), "utf8")).toBe("zorbing\n");
  });

  test("in a read-only list gets a message", async () => {
    const { client } = await start({ files: { ".misprint-words": "" } });
    chmodSync(join(client.folder, ".misprint-words"), 0o444);
    await (await client.opened("a.md", "We like ⟦zorbing⟧.")).choose("zorbing", "project's word list");
    expect(client.messages()).toEqual([expect.stringMatching(/\.misprint-words: the file is read-only$/)]);
  });

  test.each(["Most ⟦ofthe⟧ pages.", "The ⟦exper iment⟧ failed.", "A red ⟦colour⟧."])("clears %s", async (marked) => {
    const { client } = await start({ settings: () => ({ dialect: "us" }) });
    const tab = await client.opened("a.md", marked);
    await tab.choose(marked.split(/[⟦⟧]/)[1], "project's word list");
    await tab.shows(tab.text);
  });

  test("as part of a phrase", async () => {
    const { client } = await start();
    const tab = await client.opened("a.md", "On ⟦casual⟧ inference.");
    await tab.choose("casual", "Allow the phrase");
    await tab.shows("On casual inference.");
  });

  test.each([
    ["a.md", true],
    ["untitled:1", false],
    [".git/COMMIT_EDITMSG", false],
  ])("in one place of %s survives edits elsewhere, and fix-all", async (name, isWritten) => {
    const { client } = await start();
    const tab = await client.opened(
      name,
      "They ⟦recieve⟧ it.\n\nWe ⟦recieve⟧ mail.",
      name.includes("git") ? "gitcommit" : "markdown",
    );
    await tab.choose("recieve", "Ignore");
    tab.replace("They", "New.\n\nThey");
    await tab.shows("New.\n\nThey recieve it.\n\nWe ⟦recieve⟧ mail.");
    expect(await client.execute(COMMANDS.fixAll, { uri: tab.uri })).toEqual({ fixed: 1, left: 0 });
    expect(existsSync(join(client.folder, ".misprint-ignore"))).toBe(isWritten);
  });
});

test("a word list is made when its path is asked for, and never emptied", async () => {
  const { client, configFolder } = await start({ files: { ".misprint-words": "kept\n" } });
  const contents = async (list: string, expected: string) => {
    expect(await client.connection.sendRequest(WORD_LIST, { list, uri: client.uri("a.md") })).toEqual({
      path: expected,
    });
    return readFileSync(expected, "utf8");
  };
  expect(await contents("project", join(client.folder, ".misprint-words"))).toBe("kept\n");
  expect(await contents("user", join(configFolder, "misprint", "words"))).toBe("");
});

describe("a client with no capabilities", () => {
  const minimal = { params: { capabilities: {} } };

  test("gets commands, and is asked nothing but to apply an edit", async () => {
    const { client, initialized } = await start(minimal);
    expect(initialized.capabilities.codeActionProvider).toBe(true);
    const tab = await client.opened("a.md", "We ⟦recieve⟧ ⟦zorbing⟧.");
    for (const { command } of await tab.actionsAt("recieve")) {
      expect(initialized.capabilities.executeCommandProvider?.commands).toContain(command);
    }
    await tab.choose("recieve");
    await tab.choose("zorbing", "project's word list");
    await tab.shows("We receive zorbing.");
    const unasked = ["workspace/configuration", "client/registerCapability", "$/progress", "misprint/status"];
    expect(unasked.flatMap((method) => client.sent(method))).toEqual([]);
  });

  test("cannot run a fix or an ignore on a text that has changed since", async () => {
    const { client } = await start(minimal);
    const tab = await client.opened("a.md", "We ⟦recieve⟧ it.");
    const actions = await tab.actionsAt("recieve");
    tab.replace("We", "All of us");
    for (const action of [actions[0], actions[actions.length - 1]]) await client.run(action);
    await tab.shows("All of us ⟦recieve⟧ it.");
    expect(client.messages()).toEqual(Array(2).fill("Misprint: The text has changed since this was offered"));
  });
});
