import { expect, test } from "vitest";
import { scoreFindings } from "../../evaluation/check";
import { isSetAside } from "../../evaluation/sets";

/** The finding is in brackets, as `[word|first suggestion]`. */
test.each([
  ["We [recieve|receive] it.", "We receive it.", true, true],
  ["We [recieve|relieve] it.", "We receive it.", true, false],
  ["[We|He] recieve it.", "We receive it.", false, false],
  ["It lets us [go|to go] on.", "It lets us to go on.", true, true],
  ["It is [the|] the end.", "It is the end.", true, true],
  ["It is the [the|] end.", "It is the end.", true, true],
  ["Most [ofthe|of the] end", "Most of the end", true, true],
  ["[Its|It’s] late.", "It's late.", true, true],
])("%s for %s", (marked, intended, isFound, isMended) => {
  const [before, word, fix, after] = marked.split(/[[|\]]/);
  const range = { start: { line: 0, character: before.length }, end: { line: 0, character: (before + word).length } };
  expect(scoreFindings({ typed: before + word + after, intended }, [{ range, suggestions: [fix] }])).toEqual({
    outcomes: [{ isFound, isMended }],
    others: isFound ? 0 : 1,
  });
});

test("about a third of all pairs is set aside, whatever was typed", () => {
  const numbers = (typed: string) =>
    [...Array(900).keys()].filter((at) => isSetAside({ typed, intended: `Line ${at}.` }));
  expect(numbers("a")).toEqual(numbers("b"));
  expect(numbers("a").length / 900).toBeCloseTo(1 / 3, 1);
});
