import { expect, test } from "vitest";
import { formsOf } from "../../server/src/spelling/grammar/inflections";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { models } from "../support/shipped";

const lexicon = Lexicon.open(models.lexicon);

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
