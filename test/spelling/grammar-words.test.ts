import { expect, test } from "vitest";
import { articleBefore } from "../../server/src/spelling/grammar/articles";
import { formsOf } from "../../server/src/spelling/grammar/forms";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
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
])("the other forms of %s", (word, forms) => {
  expect(
    formsOf(word, (form) => lexicon.knows(form))
      .sort()
      .join(" "),
  ).toBe(forms);
});
