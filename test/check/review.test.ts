import { expect, test } from "vitest";
import type { Report } from "../../server/src/check/report";
import { makeWorkspace } from "../support/workspace";

const TEXT = "We recieve a lead pipe from the stationery train.";

function words({ findings }: Report): string[] {
  return findings.map(({ word }) => word);
}

test("a doubt is shown only once the review has confirmed it, with the review's fix and without the corrector", async () => {
  const { check, speller } = makeWorkspace();
  const report = await check(TEXT);
  expect(words(report)).toEqual(["recieve", "stationery"]);
  expect((await report.fixes(report.findings.slice(1)))[0][0].text).toBe("stationary");
  expect(speller.calls.map(({ model }) => model)).toEqual(["detect", "review"]);
});

test("after an edit, what is sure is offered before the review starts", async () => {
  const { workspace, speller } = makeWorkspace();
  const document = workspace.open({ languageId: "markdown" });
  await document.check("One.");
  const partials: unknown[] = [];
  await document.check(`One.\n\n${TEXT}`, {
    onPartial: (report, { isDetected }) => partials.push([words(report()), isDetected, speller.asked("review")]),
  });
  expect(partials).toEqual([[["recieve"], true, []]]);
  expect(speller.calls.at(-1)).toEqual({ model: "review", paragraph: TEXT, priority: "edit" });
});

test("a paragraph without doubts is not reviewed, and no other one twice", async () => {
  const { check, speller } = makeWorkspace();
  await check(`We recieve it.\n\n${TEXT}\n\n${TEXT}`);
  await check(TEXT, "other.md");
  expect(speller.asked("review")).toEqual([TEXT]);
});

test("a review that was cancelled is made up for, without the detector", async () => {
  const { workspace, speller } = makeWorkspace();
  const [document, controller] = [workspace.open({ languageId: "markdown" }), new AbortController()];
  speller.before = ({ model }) => void (model === "review" && controller.abort(new Error("cancelled")));
  await expect(document.check(TEXT, controller)).rejects.toThrow("cancelled");
  expect(words(await document.check(TEXT))).toEqual(["recieve", "stationery"]);
  expect(speller.asked("detect")).toEqual([TEXT]);
});

test("however sure the review is, its finding does not count at low", async () => {
  const { findings } = await makeWorkspace().check(TEXT);
  expect(findings.map(({ sensitivity }) => sensitivity)).toEqual(["low", "normal"]);
});

test("a word list has the last word", async () => {
  expect(words(await makeWorkspace({ ".misprint-words": "stationery" }).check(TEXT))).toEqual(["recieve"]);
});
