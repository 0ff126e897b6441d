import { expect, test } from "vitest";
import { typoFeatures } from "../../server/src/spelling/encoder/typo-features";

// Edits with and without case; letters added with and without case; letters lost; common start and end; a stretch,
// which repeats; the same sound; a stray capital.
test.each([
  ["form", "from", [0.5, 0.5, 0, 0, 0, 1 / 4, 1 / 4, 0, 0, 1, 0]],
  ["rember", "remember", [1, 1, 0, 0, 1, 3 / 8, 5 / 8, 1, 1, 1, 0]],
  ["intesting", "interesting", [1, 1, 0, 0, 1, 4 / 11, 6 / 11, 1, 0, 0, 0]],
  ["caTt", "Cat", [1, 0.5, 1, 0.5, 0, 3 / 4, 1 / 4, 0, 0, 1, 1]],
  ["fone", "phone", [1, 1, 0.5, 0.5, 1, 0, 3 / 5, 0, 0, 1, 0]],
])("%s for %s", (typed, intended, expected) => expect(typoFeatures(typed, intended)).toEqual(expected));
