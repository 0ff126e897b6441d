import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { phraseOf } from "../../server/src/check/fixes/phrase";
import { withoutMarks } from "../support/marks";
import { start } from "./in-process";

test.each([
  ["⟦Zorbier⟧ is fast.", "zorbier"],
  ['It is. "⟦Zorbier⟧" is fast.', "zorbier"],
  ["# About the ⟦Zorbier⟧", "zorbier"],
  ["# ABOUT THE ⟦ZORBIER⟧", "zorbier"],
  ["We asked ⟦Zorbier⟧ for it.", "Zorbier"],
  ["⟦ZorbHub⟧ is fast.", "ZorbHub"],
  ["⟦ZORB⟧ is fast.", "ZORB"],
  ["We like ⟦zorbr's⟧ speed.", "zorbr"],
  ["⟦Zorbr’s⟧ speed is high.", "zorbr"],
  ["We like ⟦Zorbr's⟧ speed.", "Zorbr"],
  ["⟦Recieve⟧ it, and ask ⟦Recieve⟧ for it.", "Recieve"],
  ["We ask ⟦Recieve⟧ to ⟦recieve⟧ it.", "recieve"],
])("adding the first word of %s writes %s, and leaves no finding", async (marked, entry) => {
  const { client } = await start();
  const tab = await client.opened("a.md", marked);
  await tab.choose(marked.split(/[⟦⟧]/)[1], `Add "${entry}" to the project's word list`);
  await tab.shows(withoutMarks(marked));
  expect(readFileSync(join(client.folder, ".misprint-words"), "utf8")).toBe(`${entry}\n`);
});

test.each([
  ["We ask the ⟦zorbier⟧ and the Zorbier.", "Zorbier\n"],
  ["We use ⟦Zorbhub⟧ and ZorbHub.", "ZorbHub\n"],
  ["We use ZorbHub. We like ZorbHub. It is ZorbHub, and ZorbHub, and ZorbHub. We use ⟦Zorbhub⟧ too.", ""],
  ["A color, a color, a color, a color, a color and a ⟦colour⟧.", ""],
])("an inconsistent word can be added, which ends the findings of %s", async (marked, list) => {
  const { client } = await start({ files: { ".misprint-words": list } });
  const tab = await client.opened("a.md", marked);
  expect(tab.diagnostics[0].code).toBe("consistency");
  await tab.choose(marked.split(/[⟦⟧]/)[1], "project's word list");
  await tab.shows(withoutMarks(marked));
});

test("the actions that keep a word name the file that they write to", async () => {
  const { client, configFolder } = await start();
  const actions = await client.open("a.md", "We like zorbing.").actionsAt("zorbing");
  expect(actions.map(({ command }) => command?.arguments?.[0].writesTo)).toEqual([
    join(client.folder, ".misprint-words"),
    join(configFolder, "misprint", "words"),
    join(client.folder, ".misprint-ignore"),
  ]);
});

test.each([
  ["We go to school daily.", "school", "the school", "to school"],
  ["We depend results here.", "depend", "depend on", "depend results"],
  ["School starts today.", "School", "The School", "school starts"],
])("the phrase for a missing word in %j spans the gap", (text, word, fix, phrase) => {
  const start = text.indexOf(word);
  const fixes = [{ text: fix, probability: 1 }];
  expect(phraseOf(text, { start, end: start + word.length, kind: "grammar", confidence: 1, fixes })).toBe(phrase);
});
