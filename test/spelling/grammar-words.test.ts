import { expect, test } from "vitest";
import { articleBefore } from "../../server/src/spelling/grammar/articles";
import { cuesAt } from "../../server/src/spelling/grammar/cues";
import { formsOf } from "../../server/src/spelling/grammar/forms";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { splitSpacedWords } from "../../server/src/spelling/spaced-words";
import { models } from "../support/shipped";

const lexicon = Lexicon.open(models.lexicon);

test.each([
  [
    "an",
    "hour honest elaborate umbrella unimportant uninformed onerous update FPGA HTTP XML API RFCs OK MDI SVG MSBuild UpperBound updatable",
  ],
  ["a", "user one once unit unique European usual utility house schematic CPU PDF Markdown URL USB UUID UserAgent"],
  [undefined, "SQL SPA MASM historic herb LAN npm x 8 Ångström"],
])("the article by sound is %s before: %s", (article, words) => {
  expect(words.split(" ").filter((word) => articleBefore(word, lexicon) !== article)).toEqual([]);
});

test.each([
  ["allow", "allowed allowing allows"],
  ["carries", "carried carry carrying"],
  ["were", "was"],
  ["children", "child"],
  ["this", "these"],
  ["thus", ""],
  ["doing", "do"],
  ["goes", "go going gone went"],
])("the other forms of %s", (word, forms) => {
  expect(
    formsOf(word, (form) => lexicon.knows(form))
      .sort()
      .join(" "),
  ).toBe(forms);
});

test.each([
  ["two model", { form: 3, missing: 0 }],
  ["two models", { form: 0, missing: 0 }],
  ["many people", { form: 0, missing: 0 }],
  ["can be computes", { form: 3, missing: 0 }],
  ["must pass", { form: 0, missing: 0 }],
  ["allows you change", { form: 0, missing: 3 }],
  ["allows you to", { form: 0, missing: 0 }],
  ["lets you change", { form: 0, missing: 0 }],
])("the cues for the last word of: %s", (text, cues) => {
  const words = splitSpacedWords(text);
  expect(cuesAt(words, words.length - 1)).toEqual(cues);
});
