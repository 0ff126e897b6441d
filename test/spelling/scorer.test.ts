import { describe, expect, test } from "vitest";
import { suggestionOptions } from "../../server/src/spelling/correct/suggestion-options";
import { createSpeller } from "../../server/src/spelling/create-speller";
import type { Runtime } from "../../server/src/spelling/runtime";
import { byText, score, shortlist } from "../../server/src/spelling/scorer/score";
import { models, runtime, shippedModels } from "../support/shipped";
import { firstFixes, makeWorkspace } from "../support/workspace";

describe("the softmax", () => {
  const weights = { form: { gain: 1 }, context: { gain: 2 } };
  const options = [
    { type: "form", text: "allows", features: { gain: Math.log(2), unknown: 9 } },
    { type: "context", text: "allows", features: { gain: Math.log(2) } },
    { type: "form", text: "allowed", features: { gain: Math.log(3) } },
    { type: "form", text: "allowing", features: { gain: -40 } },
  ];

  test("edits share the probability with the text as typed, and equal texts add up", () => {
    const ranked = byText(score(weights, options, true)).map(({ option, probability }) => [option.text, probability]);
    expect(ranked).toEqual([
      ["allows", expect.closeTo(0.6)],
      ["allowed", expect.closeTo(0.3)],
      ["allowing", expect.closeTo(0)],
    ]);
  });

  test("the judge reads each text once, and no hopeless one", () => {
    expect(shortlist(score(weights, options, true))).toEqual(["allows", "allowed"]);
  });
});

test("a decoder that spells nothing gives no suggestion", () => {
  const ranking = { typed: "qx", probabilities: [1], options: { texts: [""] } };
  const sources = {
    ranking,
    spelled: [{ text: "", probability: 1 }],
    segmented: [],
    surroundings: { before: [], after: [] },
  };
  expect(suggestionOptions(sources, shippedModels.dictionary).map(({ type }) => type)).toEqual(["unranked"]);
});

function withRoles(roles: object, own: Runtime = runtime) {
  const speller = createSpeller({ ...models, roles: { ...models.roles, ...roles } }, own);
  return makeWorkspace({}, { ...shippedModels, speller });
}

test("without the judge, the scorer still finds and mends errors of each kind", async () => {
  const text =
    "We recieve mail.\n\nThis design allow us to do it.\n\nIt took a hour.\n\nIt is faster then the old one.";
  expect(await firstFixes(await withRoles({ judge: undefined }).check(text))).toBe(
    "We receive mail.\n\nThis design allows us to do it.\n\nIt took an hour.\n\nIt is faster than the old one.",
  );
});

test("without a scorer, the networks' own probabilities decide", async () => {
  const report = await withRoles({ scorer: undefined }).check("We recieve mail.\n\nThis design allow us to do it.");
  expect(await firstFixes(report)).toBe("We receive mail.\n\nThis design allows us to do it.");
});

test("low opens no judge, for findings or for fixes", async () => {
  const opened: string[] = [];
  const watched: Runtime = { open: (graph) => runtime.open(graph).finally(() => opened.push(graph.cpu)) };
  const text = "This design allow us to see the wrold and the cta on teh mat.";
  await firstFixes(await withRoles({}, watched).check(text, "a.md", { sensitivity: "low" }));
  expect(opened).toContain(models.roles.corrector.decoder.cpu);
  expect(opened.filter((path) => path.includes("judge.cpu"))).toEqual([]);
});

test("a line of its own is asked about spelling alone", async () => {
  const { findings } = await withRoles({}).checker.checkLine("It took a hour to recieve the two letter.", "normal");
  expect(findings.map(({ word }) => word)).toEqual(["recieve"]);
});

test.runIf(models.hasJudge)("a wrong preposition is found at high alone", async () => {
  const { check } = withRoles({});
  const text = "The length of the trip depends from the weather.";
  expect((await check(text)).findings).toEqual([]);
  expect(await firstFixes(await check(text, "a.md", { sensitivity: "high" }))).toBe(text.replace("from", "on"));
});

test("a word that resembles no other is reported", async () => {
  const text = "We should ⟦qwrtzplkly⟧ answer all of them today.";
  expect(await withRoles({}).marked(text)).toBe(text);
});

test("two typos in a short sentence are both fixed unasked", async () => {
  const report = await withRoles({}).check("The goverment is working on the enviroment again.");
  expect((await report.confidentFixes()).map(({ fix }) => fix.text)).toEqual(["government", "environment"]);
});
