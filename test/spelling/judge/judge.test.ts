import { describe, expect, test } from "vitest";
import { SOURCE } from "../../../server/src/spelling/judge/install/published";
import type { Judge } from "../../../server/src/spelling/judge/judge";
import { Loader } from "../../../server/src/spelling/loading/loader";
import fixture from "../../fixtures/judge.json";
import { models, runtime } from "../../support/shipped";
import { expectParity } from "./parity";

/** The text and the places of "The two [model|models] agree". */
function parse(marked: string) {
  let text = "";
  const places = marked.split(/[[\]]/).flatMap((part, index) => {
    const [typed, ...candidates] = part.split("|");
    text += typed;
    return index % 2 ? [{ start: text.length - typed.length, end: text.length, candidates }] : [];
  });
  return [text, places] as const;
}

test("the fixture is of the revision that is fetched", () => expect(fixture.source).toEqual(SOURCE));

describe.runIf(models.hasJudge)("the judge", () => {
  const loader = new Loader(models.roles, runtime);
  const judge = async () => (await loader.judge()) as Judge;
  const score = async (marked: string) => (await judge()).score(...parse(marked));

  test("computes what PyTorch does with the published weights", async () => {
    await expectParity(await judge(), { worst: 0.8, typical: 0.25 });
  });

  test("gives a reading the same score whatever is read beside it", async () => {
    const [alone] = await score("It depends [of|on] the weather and on the tide.");
    const [second, first] = await (await judge()).score("It depends of the weather and on the tide.", [
      { start: 30, end: 32, candidates: ["in"] },
      { start: 11, end: 13, candidates: ["upon the", "on", ""] },
    ]);
    expect(first.candidates[1].words).toBeCloseTo(alone.candidates[0].words, 0);
    expect(first.candidates[1].after).toBeCloseTo(alone.candidates[0].after, 0);
    expect(second.typed.words).toBeGreaterThan(second.candidates[0].words);
  });

  test.each([
    ["[The|] rain fell all day.", "[rain fell all day.]"],
    ["It was wet ([the|] rain fell all day).", "It was wet ([rain fell all day).]"],
    ["It was [the|] wet today.", "It was [wet today.]"],
  ])("leaves the right spaces where a word of %s is taken out", async (marked, without) => {
    const [[{ candidates }], [{ typed }]] = [await score(marked), await score(without)];
    expect(candidates).toEqual([{ words: 0, after: expect.closeTo(typed.words, 0) }]);
  });

  test("predicts from the left what it scores from the left", async () => {
    const marked = "It depends [of|on] the weather [an|and] on the tide.";
    const expected = (await score(marked)).map(({ typed, candidates }) => ({
      typed: expect.closeTo(typed.words, 0),
      candidates: [expect.closeTo(candidates[0].words, 0)],
    }));
    expect(await (await judge()).predict(...parse(marked))).toEqual(expected);
  });

  test("reads decomposed accents as composed ones", async () => {
    const marked = "The café [were|was] closed.";
    expect(await score(marked.normalize("NFD"))).toEqual(await score(marked));
  });

  test.each([
    ["many places", "the [cat|cats] sat and ".repeat(40)],
    ["huge words", `${"語".repeat(5000)} [${"語 ".repeat(99)}x|y] [a|b] ${"7".repeat(5000)}`],
    ["a special token", "<file_sep> [is|are] <file_sep>"],
  ])("answers for a text with %s", async (_, marked) => {
    const scores = await score(marked);
    expect(scores).toHaveLength(parse(marked)[1].length);
    for (const { typed, candidates } of scores)
      for (const { words } of [typed, ...candidates]) expect(words < 0 && Number.isFinite(words)).toBe(true);
  });
});
