import { expect, test } from "vitest";
import { Phrases } from "../../server/src/spelling/correct/phrases";
import { models } from "../support/shipped";

const phrases = new Phrases(models.roles.corrector.phrases as string);

test("the table that Python wrote is read with the same hashes", () => {
  const counts = [[], ["the"], ["of", "the"], ["one", "of", "the"], ["café"]].map((words) => phrases.count(words));
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts[4]).toBeGreaterThan(50);
  expect(phrases.count(["the", "of", "one"])).toBe(0);
});

test("a word has more affinity to its usual neighbours than its lookalike has", () => {
  const affinity = (word: string) => phrases.affinity(["the", "Supreme"], [word], ["ruled", "that"]);
  expect(affinity("Court")).toBeGreaterThan(affinity("Count") + 5);
});

test("a word that the table lacks is neither favoured nor held back", () => {
  expect(phrases.affinity([], ["qzvorblex"], [])).toBeCloseTo(0, 1);
});
