import { expect, test } from "vitest";
import { Ngrams } from "../../server/src/spelling/lexicon/ngrams";
import { models } from "../support/shipped";

const ngrams = new Ngrams(models.roles.corrector.phrases as string);

test("the table that Python wrote is read with the same hashes", () => {
  const counts = [[], ["the"], ["of", "the"], ["one", "of", "the"], ["café"]].map((words) => ngrams.count(words));
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts[4]).toBeGreaterThan(50);
  expect(ngrams.count(["the", "of", "one"])).toBe(0);
});

test("a word has more affinity to its usual neighbours than its lookalike has", () => {
  const affinity = (word: string) => ngrams.affinity(["the", "Supreme"], [word], ["ruled", "that"]);
  expect(affinity("Court")).toBeGreaterThan(affinity("Count") + 5);
});

test("a word that the table lacks is neither favoured nor held back", () => {
  expect(ngrams.affinity([], ["qzvorblex"], [])).toBeCloseTo(0, 1);
});
