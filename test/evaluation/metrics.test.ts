import { expect, test } from "vitest";
import { scoreCorrection, scoreDetection, wrongWords } from "../../evaluation/metrics";

const lines = [
  { typed: "We recieve mail form home", intended: "We receive mail from home" },
  { typed: "Most ofthe exper iment worked", intended: "Most of the experiment worked" },
  { typed: "All is well", intended: "All is well" },
];

test("split and merged words are wrong, and their neighbours are not", () => {
  expect(wrongWords(lines[1])).toEqual([false, true, true, true, false]);
  expect(wrongWords({ typed: "", intended: "" })).toEqual([]);
});

test("detection counts words and lines", () => {
  const scores = scoreDetection(lines, ["0 1 0 0 0", "0 1 1 1 0", "0 0 1"], (word) => word === "form");
  expect(scores).toEqual({
    word: { f1: 8 / 10, accuracy: 1 - 2 / 13 },
    sequence: { f1: 4 / 5, accuracy: 1 - 1 / 3 },
    nonWordRecall: 1,
    realWordRecall: 0,
    falseAlarms: 1 / 8,
  });
});

test("labels that do not line up are refused", () => {
  expect(() => scoreDetection(lines, ["0 1"], () => true)).toThrow("line 1 has 5 words, but 2 labels");
});

test("a wrong fix counts twice: as a miss and as damage", () => {
  const outputs = ["We relieve mail from home", "Most of the experiment worked", "All is well"];
  expect(scoreCorrection(lines, outputs)).toEqual({ f1: 8 / 10, mned: 3 / 25 / 3 });
});
