import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DOCUMENT_STATUS, STATUS } from "../../server/src/lsp/protocol";
import { eventually } from "../runtime/waiting";
import { filler, start, WITH_STATUS } from "./in-process";

const NEVER = 3_600_000;

test("a diagnostic has its kind as code, and closing clears it", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", "We ⟦recieve⟧ `teh`.");
  const range = tab.rangeOf("recieve");
  const message = '"recieve" looks misspelled';
  expect(tab.diagnostics).toEqual([{ range, severity: 3, code: "nonword", source: "misprint", message }]);
  tab.close();
  await eventually(() => expect(tab.diagnostics).toEqual([]));
});

test.each(["\n", "\r\n", "\r"])("positions count UTF-16 units, in lines that end in %j", async (newline) => {
  const { client } = await start();
  const tab = await client.opened("a.md", `First line.${newline}${newline}😀 Cafe\u0301s ⟦recieve⟧ it.`);
  expect(tab.diagnostics[0].range).toEqual({ start: { line: 2, character: 10 }, end: { line: 2, character: 17 } });
  await tab.choose("recieve");
  await tab.shows(`First line.${newline}${newline}😀 Cafe\u0301s receive it.`);
});

test.each([
  ["a.md", "markdown", "\uFEFF---\r\nslug: teh\r\n---\r\nWe ⟦recieve⟧ it."],
  ["a.tex", "tex", "We ⟦recieve⟧ $teh$. % teh"],
  ["a.tex", "plaintex", "We ⟦recieve⟧ $teh$. % teh"],
  ["a.mdx", "mdx", "import teh from 'teh'\n\nWe ⟦recieve⟧ {teh}."],
  ["a.Rmd", "rmd", "We ⟦recieve⟧ `r teh`."],
  ["a.qmd", "quarto", "We ⟦recieve⟧ @teh."],
  ["a.qmd", "plaintext", "We ⟦recieve⟧ `teh`."],
  [".git/COMMIT_EDITMSG", "gitcommit", "We ⟦recieve⟧ it\n\n# teh comment\n"],
  ["untitled:Untitled-1", "plaintext", "We ⟦recieve⟧ it."],
  ["untitled:Untitled-2", "latex", "We ⟦recieve⟧ $teh$."],
  ["file://", "markdown", "We ⟦recieve⟧ `teh`."],
  ["vscode-scm:git/scm0/input", "scminput", "We ⟦recieve⟧ it"],
  ["other://host/a%20b%.md?x", "markdown", "We ⟦recieve⟧ it."],
])("%s is read as %s", async (name, languageId, marked) => {
  const { client } = await start();
  await client.opened(name, marked, languageId);
});

test("a notebook's cell belongs to the notebook's project, and the disk is not read for an open text", async () => {
  const files = { "sub/.misprint.json": '{"words": ["zorbing"]}', "sub/a.md": "On disk, teh text differs." };
  const { client } = await start({ files });
  const cell = `${client.uri("sub/n.ipynb").replace("file://", "vscode-notebook-cell:")}#W0sZmlsZQ%3D%3D`;
  await client.opened(cell, "We ⟦recieve⟧ zorbing.");
  await client.opened("sub/a.md", "In the editor it is clean.");
});

describe("model calls", () => {
  test("an edit sends its own paragraph to the detector, ahead of other work, and nothing to the others", async () => {
    const { client, speller } = await start();
    const tab = await client.opened("a.md", `${filler(30)}Most ⟦ofthe⟧ pages.\n`);
    expect(speller.calls).toHaveLength(31);
    speller.calls.length = 0;
    tab.replace("paragraph 7.", "teh paragraph.");
    await eventually(() => expect(tab.diagnostics).toHaveLength(2));
    expect(speller.calls).toEqual([{ model: "detect", paragraph: "This is teh paragraph.", priority: "edit" }]);
  });

  test("undoing, moving a paragraph and opening again need none", async () => {
    const { client, speller } = await start();
    const tab = await client.opened("a.md", "One ⟦teh⟧.\n\nTwo.\n");
    tab.replace("One teh.\n\nTwo.", "Two.\n\nOne teh.");
    await tab.shows("Two.\n\nOne ⟦teh⟧.\n");
    tab.close();
    await client.opened("b.md", "One ⟦teh⟧.\n");
    expect(speller.calls).toHaveLength(2);
  });

  test("a storm of edits is checked once", async () => {
    const { client, speller } = await start({ delays: { storm: NEVER, letter: NEVER } });
    const tab = await client.opened("a.md", "Start");
    tab.type(`${" and on".repeat(200)} we recieve it.`);
    await tab.actionsAt("recieve");
    await eventually(() => expect(tab.marked).toContain("we ⟦recieve⟧ it."));
    expect(speller.asked("detect").length).toBeLessThanOrEqual(3);
  });
});

describe("a result that is overtaken", () => {
  test("by an edit never appears", async () => {
    const { client, speller, hold } = await start();
    const release = hold("detect", "recieve");
    const tab = client.open("a.md", "We recieve it.");
    await eventually(() => expect(speller.calls).not.toHaveLength(0));
    tab.replace("We recieve", "They get teh");
    await tab.shows("They get ⟦teh⟧ it.");
    release();
    await client.roundTrip();
    expect(client.published("a.md").map(({ version }) => version)).toEqual([2]);
  });

  test("by closing never appears, and the rest of the check is dropped", async () => {
    const { client, speller, hold } = await start();
    const release = hold("detect");
    const tab = client.open("a.md", `We recieve it.\n\n${filler(2000)}`);
    await eventually(() => expect(speller.calls).not.toHaveLength(0));
    tab.close();
    await client.roundTrip();
    release();
    await client.roundTrip();
    expect(client.published("a.md")).toEqual([{ uri: tab.uri, diagnostics: [] }]);
    expect(speller.calls.length).toBeLessThan(1000);
  });
});

test.each(["a.md", "a.tex"])("after any edits, %s shows what a fresh opening shows", async (name) => {
  const { client } = await start();
  const pieces = [
    "teh",
    " recieve ",
    "faster then ",
    "the ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "😀",
    "`",
    "$",
    "{",
    "}",
    "% ",
    "",
  ];
  const edit = fc.record({ at: fc.nat(), removed: fc.nat(6), newText: fc.constantFrom(...pieces) });
  let runs = 0;
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 12 }), async (edits) => {
    const tab = client.open(`${runs++}-${name}`, "We recieve teh mail.\n\nIt is *much* faster then\nthe old one.\n");
    for (const { at, removed, newText } of edits) {
      const offset = at % (tab.text.length + 1);
      const range = { start: tab.document.positionAt(offset), end: tab.document.positionAt(offset + removed) };
      tab.apply([{ range, newText }]);
      if (at % 2) await tab.actionsAt("");
    }
    const fresh = client.open(`${runs++}-${name}`, tab.text);
    await eventually(() => expect(fresh.marked).toBeDefined());
    await tab.shows(fresh.marked as string);
    tab.close();
    fresh.close();
  });
  await fc.assert(property, { seed: 3, numRuns: 40, endOnFailure: true });
});

test("changes may be whole texts, or reach past the end", async () => {
  const { client } = await start();
  const tab = await client.opened("a.md", "One.\nTwo.");
  const range = { start: { line: 1, character: 0 }, end: { line: 9, character: 9 } };
  tab.send([{ range, text: "Three.\n\nteh end.\n" }], "One.\nThree.\n\nteh end.\n");
  await tab.shows("One.\nThree.\n\n⟦teh⟧ end.\n");
  tab.send([{ text: "We recieve." }], "We recieve.");
  await tab.shows("We ⟦recieve⟧.");
});

test("a long check publishes as it goes, with progress", async () => {
  const { client, hold } = await start({ params: WITH_STATUS });
  const release = hold("detect", "seperate");
  const tab = client.open("a.md", `We recieve it.\n\n${filler(60)}A seperate end.`);
  await eventually(() => expect(tab.diagnostics).toHaveLength(1));
  expect(client.sent(STATUS).at(-1)).toEqual({ checking: true, device: "cpu" });
  expect(await tab.titlesAt("recieve")).toContain('Change "recieve" to "receive"');
  release();
  await eventually(() => expect(tab.diagnostics).toHaveLength(2));
  const kinds = () => client.sent<{ value: { kind: string } }>("$/progress").map(({ value }) => value.kind);
  await eventually(() => expect(kinds().join()).toMatch(/^begin(,report)+,end$/));
  expect(client.sent(STATUS).at(-1)).toEqual({ checking: false, device: "cpu" });
});

test.each([3, 60])("an edit does not wait for the first check of %i other paragraphs", async (count) => {
  const { client, speller, hold } = await start();
  hold("detect", "paragraph");
  const tab = client.open("a.md", `${filler(count)}The end.`);
  await eventually(() => expect(speller.calls).not.toHaveLength(0));
  tab.replace("The end", "At teh end");
  await tab.shows(`${filler(count)}At ⟦teh⟧ end.`);
});

describe("the word being typed", () => {
  test("is not underlined until the writer moves on", async () => {
    const { client, speller } = await start({ delays: { pause: NEVER } });
    const tab = await client.opened("a.md", "In ⟦teh⟧ end we");
    tab.type(" recieve");
    await eventually(() => expect(speller.asked("detect")).toContain("In teh end we recieve"));
    await client.roundTrip();
    expect(client.published("a.md").map(({ diagnostics }) => diagnostics.length)).not.toContain(2);
    tab.type(",");
    await tab.shows("In ⟦teh⟧ end we ⟦recieve⟧,");
  });

  test("or pauses", async () => {
    const { client } = await start({ delays: { pause: 200 } });
    const tab = await client.opened("a.md", "We");
    tab.type(" recieve");
    await tab.shows("We ⟦recieve⟧");
  });

  test("loses its underline when it is taken up again, also where whole texts are sent", async () => {
    const { client } = await start({ delays: { pause: NEVER } });
    const tab = await client.opened("a.md", "We like ⟦zorb⟧ a lot.");
    tab.send([{ text: "We like zorbi a lot." }], "We like zorbi a lot.");
    await tab.shows("We like zorbi a lot.");
  });

  test("is not one that was pasted", async () => {
    const { client } = await start({ delays: { pause: NEVER, letter: NEVER } });
    const tab = await client.opened("a.md", "We get");
    tab.replace("get", "recieve");
    await tab.shows("We ⟦recieve⟧");
  });
});

describe("what is not checked", () => {
  test("says why in its status, without a message", async () => {
    const { client } = await start({ params: WITH_STATUS, files: { ".misprint.json": '{"ignorePaths": ["old"]}' } });
    const tab = await client.opened("old/a.md", "We recieve it.");
    expect(client.sent(DOCUMENT_STATUS)).toEqual([{ uri: tab.uri, skipped: 'not checked: it matches "ignorePaths"' }]);
    expect(client.messages()).toEqual([]);
  });

  test("because of a limit is named in one message, where there is no status", async () => {
    const { client } = await start();
    const tab = client.open("big.md", "teh ".repeat(2_600_000));
    await eventually(() => expect(client.messages()).toEqual([expect.stringMatching(/big\.md: .*limit of 10 MB/)]));
    tab.type(".");
    await eventually(() => expect(client.published("big.md").at(-1)).toMatchObject({ version: 2, diagnostics: [] }));
    expect(client.messages()).toHaveLength(1);
  });

  test("inside a checked file is marked where it starts", async () => {
    const { client } = await start();
    const tab = client.open("a.md", `We recieve it.\n\n${"long ".repeat(5000)}`);
    await eventually(() => expect(tab.diagnostics.map(({ code }) => code)).toEqual(["nonword", "limit"]));
    expect(tab.diagnostics[1].range.start).toEqual({ line: 2, character: 0 });
  });
});
