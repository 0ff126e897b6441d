import { expect, test } from "vitest";
import type { Finding, Fix } from "../../server/src/check/finding";
import { combineFixes } from "../../server/src/check/fixes/combine";
import { applyEdits } from "../../server/src/text/span";
import { makeWorkspace } from "../support/workspace";

test("the corrector is asked once for a paragraph, and not again", async () => {
  const { check, speller } = makeWorkspace();
  const report = await check("We recieve teh mail.\n\nKeep it seperate.");
  const texts = async () => (await report.fixes(report.findings)).map((fixes) => fixes.map((fix) => fix.text));
  expect(await texts()).toEqual([["receive"], ["the"], ["separate"]]);
  expect(await texts()).toEqual([["receive"], ["the"], ["separate"]]);
  expect(speller.asked("suggest")).toEqual(["We recieve teh mail.", "Keep it seperate."]);
});

test.each([0, 1, 2])("fix everywhere keeps the case of each place, from place %i", async (index) => {
  const report = await makeWorkspace().check("Recieve it, recieve it.\n\nRECIEVE `recieve` teh mail.");
  const finding = report.findings[index] as Finding;
  const [[fix]] = (await report.fixes([finding])) as [[Fix]];
  const cased = index === 2 ? { ...fix, text: "RECEIVE" } : fix;
  expect(applyEdits(report.source, combineFixes(report.fixEverywhere(finding, cased)).edits)).toBe(
    "Receive it, receive it.\n\nRECEIVE `recieve` teh mail.",
  );
});

test.each([
  ["a.md", "Most ofthe *exper iment* and all ofthe rest.", "Most of the *experiment* and all of the rest."],
  ["a.md", "Most ofthe exper\niment.", "Most of the exper\niment."],
  ["a.md", "Most ofthe exper  iment.", "Most of the exper  iment."],
  ["a.tex", "Most ofthe exper~iment.", "Most of the exper~iment."],
])("spacing repair leaves line breaks, ties and double spaces: %s %j", async (name, text, repaired) => {
  const report = await makeWorkspace().check(text, name);
  expect(applyEdits(text, await report.repairSpacing(report.findings[0] as Finding))).toBe(repaired);
});

test.each([
  ["We study casual inference here.", "casual inference"],
  ["Casual inference is hard.", "casual inference"],
  ["It came form the hills.", "came form"],
  ["Wrold.", undefined],
])("the phrase to allow in %j", async (text, phrase) => {
  const report = await makeWorkspace().check(text);
  expect(report.phrase(report.findings[0] as Finding)).toBe(phrase);
});
