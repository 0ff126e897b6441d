import { expect, test } from "vitest";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { start } from "./in-process";

const ON_SAVE = { only: ["source.misprint.fixAll"] };

/** A grid table whose second cell has room for `width` columns. */
function grid(width: number, text: string): string {
  const rule = `+---+${"-".repeat(width)}+\n`;
  return `${rule}| a |${` ${text}`.padEnd(width)}|\n${rule}`;
}

const simple = (text: string) => `${"=".repeat(50)} =\n${text.padEnd(50)} a\n${"=".repeat(50)} =\n`;
const title = (text: string) =>
  `${"=".repeat(text.length)}\n${text}\n${"=".repeat(text.length)}\n\nIt is in the text.\n`;
const DRAWN = { "a grid table": (text: string) => grid(50, text), "a simple table": simple, "a title": title };

async function open(text: string) {
  const { client } = await start();
  return { client, tab: client.open("a.rst", text, "restructuredtext") };
}

for (const [name, draw] of Object.entries(DRAWN)) {
  test.each([
    ["We read most ofthe pages and all ofthe notes", "We read most of the pages and all of the notes"],
    ["We read most ofthe pages in the the book", "We read most of the pages in the book"],
    ["It is in the the book and in the the notes", "It is in the book and in the notes"],
  ])(`Fix All and fix on save mend %j in ${name}`, async (wrong, right) => {
    const { client, tab } = await open(draw(wrong));
    expect(await client.execute(COMMANDS.fixAll, { uri: tab.uri })).toEqual({ fixed: 2, left: 0 });
    expect(tab.text).toBe(draw(right));
    tab.replace(tab.text, draw(wrong));
    await client.run((await tab.actionsAt("the", ON_SAVE))[0]);
    expect(tab.text).toBe(draw(right));
  });

  test.each([
    ["The colr and the colr", "colr", "everywhere (2 times)", "The color and the color"],
    ["Most ofthe pages, all ofthe notes", "ofthe", "Repair", "Most of the pages, all of the notes"],
  ])(`one action mends all of %j in ${name}`, async (wrong, word, action, right) => {
    const { tab } = await open(draw(wrong));
    await tab.choose(word, action);
    expect(tab.text).toBe(draw(right));
  });
}

test("a fix may use the room that a later one makes", async () => {
  const wrong = "We read most ofthe pages and all ofthe notes in the the book";
  const { client, tab } = await open(grid(wrong.length + 2, wrong));
  await client.execute(COMMANDS.fixAll, { uri: tab.uri });
  expect(tab.text).toBe(grid(wrong.length + 2, "We read most of the pages and all of the notes in the book"));
});

test("a fix for which the others leave no room is named, also on saving", async () => {
  const wrong = "We read most ofthe pages and all ofthe notes";
  const { client, tab } = await open(grid(wrong.length + 2, wrong));
  expect(await tab.actionsAt("We", ON_SAVE)).toHaveLength(1);
  expect(await client.execute(COMMANDS.fixAll, { uri: tab.uri })).toEqual({ fixed: 1, left: 1 });
  expect(tab.text).toBe(grid(wrong.length + 2, "We read most of the pages and all ofthe notes"));
  const message = expect.stringContaining('"ofthe" in line 2 was not fixed: the markup has no room');
  expect(client.messages()).toEqual([message, message]);

  expect((await tab.titlesAt("ofthe")).join()).not.toContain("Split");
  expect(tab.diagnostics[0].message).toContain('Did you mean "of the"? Change it by hand');
});

test('"everywhere" says where it cannot change them all', async () => {
  const wrong = "The colr, the colr and the colr";
  const { tab } = await open(grid(wrong.length + 3, wrong));
  await tab.choose("colr", "everywhere that the markup allows (2 of 3 times)");
  expect(tab.text).toBe(grid(wrong.length + 3, "The color, the color and the colr"));
});
