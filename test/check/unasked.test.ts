import { describe, expect, test } from "vitest";
import { applyEdits } from "../../server/src/text/span";
import type { Files } from "../support/folder";
import { withMarks, withoutMarks } from "../support/marks";
import { shippedModels } from "../support/shipped";
import { makeWorkspace } from "../support/workspace";

/** The text with marks around what `fix` would change. */
async function fixed(text: string, name = "a.md", files: Files = {}, models = {}) {
  const { workspace, root } = makeWorkspace(files, models);
  const report = await workspace.open({ path: `${root}/${name}`, named: true }).check(withoutMarks(text));
  return withMarks(
    report.source,
    (await report.confidentFixes()).map(({ finding }) => finding),
  );
}

describe("a fix is made unasked only", () => {
  test.each([
    'He wrote "I recieve it" and we ⟦recieve⟧ it.',
    "He wrote “I recieve it” and ‘we don’t recieve it’ in ⟦teh⟧ end.",
    "It is „we recieve it“, »we recieve it« and « we recieve it » in ⟦teh⟧ end.",
    "The users' mail, the '90s and a 5\" disk we ⟦recieve⟧.",
    'He went on: "It is fine.\n\nWe recieve it in the end." We ⟦recieve⟧ it too.',
    "> We recieve it.\n\nWe ⟦recieve⟧ it.",
  ])("outside quotations: %j", async (text) => expect(await fixed(text)).toBe(text));

  test.each([
    "It is *seperate* in the list, and we ⟦recieve⟧ it.",
    "Fix the typo seperate in the list.",
    "It is seperate → separate in the list, and receive instead of recieve.",
    "It is in the list.\n\n| Wrong |\n|---|\n| definately |\n\n- seperate",
    "We call the recieve function in the end, as in `recieve()`.",
    "It is in the list of Ann Seperate, and in SEPERATE.",
    "It is in seperate+plus and in `x`seperate, but we ⟦recieve⟧ the well-⟦seperate⟧ one.",
  ])("where the word is used, not mentioned or named: %j", async (text) => expect(await fixed(text)).toBe(text));

  test.each([
    "It is in ⟦the the⟧ end. ⟦The the⟧ end is near.",
    "It follows from the fact the the end is near.",
    "It is the server we connect to to fetch the results results.",
    "It is faster then light.",
    "It is most ⟦ofthe⟧ end, in the wrold.",
  ])("where nothing else can be meant: %j", async (text) => expect(await fixed(text)).toBe(text));

  test.each([
    "# Seperate\n\n- Recieve mail",
    "# ⟦Seperate⟧\n\nIt is the end.\n\n- ⟦Recieve⟧ mail",
    "It is the end.\n\n- Recieve mail\n\nDas ist nicht der Weg.",
    "It is the end of das recieve in the list.",
  ])("in text that is known to be English: %j", async (text) => expect(await fixed(text)).toBe(text));

  test("in a heading that no link names", async () => {
    const text =
      "# Seperate mail\n\nWe keep it ⟦seperate⟧.\n\n# ⟦Recieve⟧ mail\n\n# Definately\n\nIt is [here](#definately).";
    expect(await fixed(text, "a.md", { "b.md": "See [it](a.md#seperate-mail)." })).toBe(text);
  });

  test.each([
    ["notes.txt", "We ⟦recieve⟧ it."],
    ["CMakeLists.txt", "We recieve it."],
    ["a.unknown", "We recieve it."],
    ["a.sty", "We recieve it."],
  ])("in a file that we can parse: %s", async (name, text) => expect(await fixed(text, name)).toBe(text));

  test.each([
    "The partner of the lepton is called the selectron.",
    "Set it to a falsy value to turn off the colours.",
    "The ⟦experimnet⟧ was repeated with a ⟦diferent⟧ pump.",
    "It is the ⟦exper iment⟧ that we ran, and you can log in to the frontend with it.",
  ])("where the word is no jargon: %j", async (text) =>
    expect(await fixed(text, "a.md", {}, shippedModels)).toBe(text),
  );
});

test("unattended fixes keep the text around them, and wait behind edits and suggestions", async () => {
  const { check, speller } = makeWorkspace();
  const report = await check("We recieve it in the the mail ofthe wrold.");
  const edits = (await report.confidentFixes()).flatMap(({ fix }) => fix.edits);
  expect(applyEdits(report.source, edits)).toBe("We receive it in the mail of the wrold.");
  expect(speller.calls.at(-1)).toMatchObject({ model: "suggest", priority: "background" });
});
