import { expect, test } from "vitest";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { models } from "../support/shipped";

const lexicon = Lexicon.open(models.lexicon);

test("a word is known in its own case and with added capitals", () => {
  const words = ["house", "House", "HOUSE", "hOuse", "Oslo", "OSLO", "oslo", "café", "house's", "recieve"];
  expect(words.filter((word) => !lexicon.knows(word))).toEqual(["hOuse", "oslo", "recieve"]);
});

test("a real word that is often confused is no misspelling", () => {
  expect(["recieve", "Seperate", "form", "their", "kubectl"].map((word) => lexicon.isMisspelling(word))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("dialects", () => {
  expect(["color", "colour", "house"].map((word) => lexicon.dialects(word))).toEqual([
    ["us", "ca"],
    ["gb", "ca"],
    ["us", "gb", "ca"],
  ]);
});

test("a typo that people make costs less than one they do not", () => {
  expect(lexicon.typingCost("receive", "receive")).toBe(0);
  expect(lexicon.typingCost("recieve", "receive")).toBeLessThan(lexicon.typingCost("recqive", "receive"));
});
