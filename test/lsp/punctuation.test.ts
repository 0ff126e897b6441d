import { expect, test } from "vitest";
import { withoutMarks } from "../support/marks";
import { start } from "./in-process";

const NEVER = 3_600_000;

/** Opens a text, and gives a way to type at its "|". Each keystroke is checked before the next. */
async function writing(marked: string, longPause = NEVER) {
  const { client } = await start({ delays: { longPause } });
  const tab = await client.opened("a.md", marked.replace("|", ""));
  let cursor = withoutMarks(marked).indexOf("|");
  const type = async (keys: string) => {
    for (const newText of keys) {
      const position = tab.document.positionAt(cursor++);
      tab.apply([{ range: { start: position, end: position }, newText }]);
      await tab.actionsAt("");
    }
  };
  const mostShown = () => Math.max(...client.published("a.md").map(({ diagnostics }) => diagnostics.length));
  return { tab, type, mostShown };
}

test.each([
  ["We read it|.", " and the rest"],
  ["We read it |in the train.", "(all of the book) "],
  ["We read it |in the train.", '"all of the book" '],
  ["We read it|", "... and the rest."],
])("typing at the bar of %j underlines nothing on the way: %j", async (text, keys) => {
  const { type, mostShown } = await writing(text);
  await type(keys);
  expect(mostShown()).toBe(0);
});

test("a mistake that the writer has typed past is underlined at once, and mended", async () => {
  const { tab, type } = await writing("We read it|");
  await type(" , and the");
  await tab.shows("We read ⟦it ,⟧ and the");
  await tab.choose("it ,", 'Change "it ," to "it,"');
  expect(tab.text).toBe("We read it, and the");
});

test("an open bracket is underlined once the writer edits another paragraph", async () => {
  const { tab, type } = await writing("We read it |in the train.\n\nThe end.");
  await type("(all ");
  expect(tab.diagnostics).toEqual([]);
  tab.replace("end", "very end");
  await tab.shows("We read it ⟦(all⟧ in the train.\n\nThe very end.");
});

test("or pauses for long", async () => {
  const { tab, type } = await writing("We read it |in the train.", 100);
  await type("(all ");
  await tab.shows("We read it ⟦(all⟧ in the train.");
});

test("an underline that is there stays while the writer types in its paragraph", async () => {
  const { tab, type } = await writing("We read it ⟦(all⟧ in the |train.");
  await type("old ");
  await tab.shows("We read it ⟦(all⟧ in the old train.");
});
