import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/folder";
import { withoutMarks } from "../support/marks";
import { makeWorkspace } from "../support/workspace";

/** Ignores one finding of a.md, as an editor does. */
async function ignoring(text: string, index: number) {
  const made = makeWorkspace({ "a.md": withoutMarks(text) });
  const report = await made.check(text, "a.md");
  await made.workspace.ignore([{ path: join(made.root, "a.md"), place: report.place(report.findings[index]) }]);
  return made;
}

describe("one of two places that look alike", () => {
  const TWINS = "First of all we will recieve the letters by post.\n\nAnd later we will recieve the letters by hand.\n";
  const [first, second] = TWINS.split("\n\n");
  const flagged = (text: string) => text.replace("recieve", "⟦recieve⟧");

  test.each([
    ["alone", `${flagged(first)}\n\n${second}`],
    ["when the other is mended", `${first.replace("recieve", "receive")}\n\n${second}`],
    ["when they change places", `${second}\n${flagged(first)}`],
    ["when a third comes", `${flagged(first)}\n\n${flagged(first)}\n\n${second}`],
    [
      "when the file is wrapped anew",
      `${flagged(first)}\n\n${second}`.replace("later ", "later\n").replaceAll("\n", "\r\n"),
    ],
    [
      "when its neighbours change",
      `${flagged(first)}\n\n${second.replace("will", "well").replace("letters", "letter")}`,
    ],
  ])("is ignored %s", async (_, text) => {
    expect(await (await ignoring(TWINS, 1)).marked(text, "a.md")).toBe(text);
  });

  test("does not hand its entry on to the other when it is mended", async () => {
    const text = `${flagged(first)}\n\n${second.replace("recieve", "receive")}`;
    expect(await (await ignoring(TWINS, 1)).marked(text, "a.md")).toBe(text);
  });

  test.each([0, 4, 8, 15])("is told from many copies of its paragraph: number %i", async (index) => {
    const copies = (mark: (at: number) => boolean) =>
      Array.from({ length: 16 }, (_, at) => (mark(at) ? flagged(first) : first)).join("\n\n");
    const text = copies((at) => at !== index);
    expect(await (await ignoring(text, index)).marked(text, "a.md")).toBe(text);
  });

  test("stays reported where only its paragraph is checked", async () => {
    const { workspace, root } = await ignoring(TWINS, 1);
    const report = await workspace.open({ path: join(root, "a.md") }).check(TWINS, { only: [{ start: 0, end: 5 }] });
    expect(report.findings).toHaveLength(1);
  });

  test("an entry without a pin silences both", async () => {
    const { marked } = makeWorkspace({ ".misprint-ignore": "a.md: we will [recieve] the letters\n" });
    expect(await marked(TWINS, "a.md")).toBe(TWINS);
  });
});

describe("an entry and its neighbours", () => {
  test.each([
    ["we [recieve] seperate letters", "We recieve separate letters."],
    ["teh wrold [recieve] teh colr", "Let the world recieve the color now."],
    ["most ofthe [recieve] ofthe day", "So most of the recieve of the day."],
    ["exper iment [recieve] exper iment", "Let one experiment recieve experiment data."],
    ["we [recieve] the the", "We recieve the letters."],
    ["faster then [recieve] it", "Run faster than recieve it."],
    ["we [recieve] letters", "We ⟦recieve⟧ parcels."],
    ["we will [recieve] the letters", "They might ⟦recieve⟧ the letters."],
    ["[Recieve]", "⟦Recieve⟧ the letters."],
    ["we [recieve] the letters", "We recieve the letters.\n\nWe ⟦recieve⟧ the letter."],
  ])("%s: %s", async (entry, text) => {
    const { marked } = makeWorkspace({ ".misprint-ignore": `a.md: ${entry}\n` });
    expect(await marked(text, "a.md")).toBe(text);
  });
});

describe("a file that is moved", () => {
  const ENTRIES = ["we [recieve] the letters", "they are [seperate] now", "it is [definately] so"];
  const BASELINE = { ".misprint-ignore": ENTRIES.map((entry) => `old/a.md: ${entry}\n`).join("") };
  const ALL = "We recieve the letters. They are seperate now. It is definately so. Teh end.";

  test.each([
    ["keeps its entries under a new name", { "b.md": ALL }, "b.md", ["Teh"]],
    ["keeps them in a new folder, though most are mended", { "new/a.md": "We recieve the letters." }, "new/a.md", []],
    ["gives none to a file that shares one phrase", { "b.md": "We recieve the letters." }, "b.md", ["recieve"]],
    ["gives none to a copy", { "old/a.md": ALL, "a.md": ALL }, "a.md", ["recieve", "seperate", "definately", "Teh"]],
  ])("%s", async (_, files, name, words) => {
    expect(await makeWorkspace({ ...BASELINE, ...files }).wordsIn(name)).toEqual(words);
  });

  test("keeps them in an editor that is running", async () => {
    const { root, workspace, wordsIn } = makeWorkspace(BASELINE);
    writeFiles(root, { "old/a.md": ALL });
    await wordsIn("old/a.md");
    renameSync(join(root, "old"), join(root, "new"));
    workspace.changed([join(root, "old"), join(root, "new")]);
    expect(await wordsIn("new/a.md")).toEqual(["Teh"]);
  });
});
