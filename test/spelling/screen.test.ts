import { expect, test } from "vitest";
import { Detector } from "../../server/src/spelling/detect/detector";
import type { DetectorNetwork } from "../../server/src/spelling/detect/passages";
import { Screen } from "../../server/src/spelling/detect/screen";
import type { WordLogits } from "../../server/src/spelling/word-logits";
import { withMarks } from "../support/marks";
import { models, shippedModels } from "../support/shipped";

/** Objects to "teh", and to the form "allow". */
function network(read: string[] = [], always?: WordLogits): DetectorNetwork {
  const logit = (isWrong: boolean) => (isWrong ? 30 : -30);
  return {
    lexicon: shippedModels.dictionary,
    tokenCounter: { size: () => 1 },
    async logits(windows) {
      read.push(...windows.map(({ words }) => words.map(({ text }) => text).join(" ")));
      return windows.map(({ words, judged }) =>
        judged.map(
          (at) =>
            always ?? {
              wrong: logit(words[at].text === "teh"),
              merged: -30,
              gap: -30,
              grammar: [logit(words[at].text === "allow"), -30, -30],
            },
        ),
      );
    },
  };
}

async function screened(text: string, always?: WordLogits, sensitivity?: "low") {
  const read: string[] = [];
  const screen = new Screen({ wrong: 0, nonword: 2, form: 0, needless: 0, missing: 0 }, ["the"], network([], always));
  const [detections] = await new Detector(models.roles.detector, network(read)).detect([text], screen, { sensitivity });
  return {
    read,
    marked: withMarks(
      text,
      detections.filter(({ kind }) => kind !== "repeated"),
    ),
  };
}

test("the detector reads only the doubted sentences, those in a row together", async () => {
  expect(await screened("It is late. We saw teh boat. The design allow it. All is well. So is teh crew.")).toEqual({
    read: ["We saw teh boat . The design allow it .", "So is teh crew ."],
    marked: "It is late. We saw ⟦teh⟧ boat. The design ⟦allow⟧ it. All is well. So is ⟦teh⟧ crew.",
  });
});

test("a repeated word goes on to be weighed", async () => {
  expect((await screened("It is late. We went to to town.")).read).toEqual(["We went to to town ."]);
});

test("an article is doubted in a sentence that the screen clears", async () => {
  expect(await screened("It took a hour.")).toEqual({ read: [], marked: "It took ⟦a⟧ hour." });
});

test.each([
  ["a real word", "Boats", 1, [-9, -9, -9], true],
  ["an unknown word, which has a threshold of its own", "Kubelax", 1, [-9, -9, -9], false],
  ["an unknown word beyond that", "Kubelax", 3, [-9, -9, -9], true],
  ["a needless small word", "Row the boat", -9, [-9, 1, -9], true],
  ["a needless word of another kind", "Row your boat", -9, [-9, 1, -9], false],
  ["a gap inside a sentence", "Row boat", -9, [-9, -9, 1], true],
  ["a gap at its start", "Row", -9, [-9, -9, 1], false],
])("only what could be reported goes on: %s", async (_, text, wrong, grammar, goesOn) => {
  expect((await screened(text, { wrong, merged: -9, gap: -9, grammar })).read).toEqual(goesOn ? [text] : []);
});

test.each([
  ["a faint doubt", 1, [-9, -9, -9], false],
  ["a strong one", 4, [-9, -9, -9], true],
  ["one of grammar", -9, [9, 9, 9], false],
])("at low, only what could be a sure finding goes on: %s", async (_, wrong, grammar, goesOn) => {
  const { read } = await screened("Row the boat", { wrong, merged: -9, gap: -9, grammar }, "low");
  expect(read).toEqual(goesOn ? ["Row the boat"] : []);
});
