import { describe, expect, test } from "vitest";
import { FakeSpeller } from "../support/fakes";
import { withoutMarks } from "../support/marks";
import { shippedModels } from "../support/shipped";
import { firstFixes, makeWorkspace } from "../support/workspace";

/** The rules ask the real dictionary what is a word, and need no network. */
const workspace = (files = {}) =>
  makeWorkspace(files, { dictionary: shippedModels.dictionary, speller: new FakeSpeller() });

test.each([
  ["It lies in the ⟦middle ,⟧ as ⟦before.The⟧ end is near.", "It lies in the middle, as before. The end is near."],
  ["It is ⟦done .⟧ Is it ⟦right ?⟧", "It is done. Is it right?"],
  ["We use `make`⟦ ,⟧ and it ⟦works ,too⟧.", "We use `make`, and it works, too."],
  ["It works ⟦( most⟧ of the ⟦time )⟧ for ⟦us,and⟧ for you.", "It works (most of the time) for us, and for you."],
  ["It ⟦works,,⟧ and it is ⟦fast..⟧ It is ⟦small,.⟧", "It works, and it is fast. It is small."],
  ["It works. ⟦the⟧ rest is easy.\n\n⟦this⟧ is the end.", "It works. The rest is easy.\n\nThis is the end."],
  ["So ⟦i⟧ wrote it on ⟦monday⟧, and ⟦i'm⟧ learning ⟦spanish⟧.", "So I wrote it on Monday, and I'm learning Spanish."],
])("finds and mends %j", async (text, mended) => {
  const { marked, check } = workspace();
  expect(await marked(text)).toBe(text);
  expect(await firstFixes(await check(text))).toBe(mended);
});

test.each(["It works ⟦(most⟧ of the time.\n\nIt is small.", 'She said ⟦"it⟧ works for us.'])(
  "finds the mark that never closes in %j",
  async (text) => expect(await workspace().marked(text)).toBe(text),
);

describe("raises nothing for", () => {
  test.each([
    ["a.md", "Smith et al. show this, e.g. with pears, plums, etc. and more, i.e., fruit (cf. the list, etc.)."],
    ["a.md", "It lies in [0, 1) or in (0, 1], so a) it is small, and b) it is positive :( as we feared."],
    ["a.md", "Open config.json, Rocket.Chat or README.md. npm is needed too. Call `f( a ,b )` with $f( x ,y$ there."],
    ["a.md", 'Wait for it ... and then type a . to end it. The 5" disk costs 1,000 or 3.5 units.'],
    ["a.md", "For each i in the list, row i holds the sum, and i can be larger than j at times."],
    ["a.md", 'It works (as it should.\n\nNobody doubts that.)\n\n"It is long.\n\n"It ends here."'],
    ["a.md", "See the page (at https://example.org/a_(b)) for more. We polish it with *english* as the key."],
    ["a.md", "Run this:\n\n```\nmake\n```\n\nand then wait for the end.\n\n- the first item\n- the second one."],
    ["a.tex", "It is large \\index{size}, and we know that (as in\n\\[ x = 1 \\]\nabove) it is so, vs.\\ the rest."],
    ["a.tex", "We write it in \\LaTeX , as others do."],
    ["a.py", "# It takes a context.Context here. then it waits for the end.\n"],
  ])("%s: %j", async (name, text) => {
    expect(await workspace({ ".misprint.json": '{"comments": true}' }).marked(text, name)).toBe(text);
  });
});

test.each(["a.md", "a.tex", "a.rst", "a.typ", "a.adoc"])(
  "%s gives the same, also with CRLF and a BOM",
  async (name) => {
    const text = "\ufeffIt lies in the ⟦middle ,⟧ as\r\n⟦before.The⟧ end is near.\r\n⟦it⟧ is the end.\r\n";
    expect(await workspace().marked(text, name)).toBe(text);
  },
);

test("gives way to a misspelling", async () => {
  expect(await workspace().marked("It is what we recieve , and more.")).toBe("It is what we ⟦recieve⟧ , and more.");
});

test("is never fixed unasked, never counts at low, and can be turned off", async () => {
  const text = "It lies in the ⟦middle ,⟧ as it did before.";
  const { check, marked } = workspace();
  expect(await (await check(text)).confidentFixes()).toEqual([]);
  expect(await marked(text)).toBe(text);
  expect(await marked(text, "a.md", { sensitivity: "low" })).toBe(withoutMarks(text));
  expect(await marked(text, "a.md", { punctuation: false })).toBe(withoutMarks(text));
});

test("a space before a colon shows only at high", async () => {
  const text = "It has one ⟦use :⟧ it is quick.";
  expect(await workspace().marked(text)).toBe(withoutMarks(text));
  expect(await workspace().marked(text, "a.md", { sensitivity: "high" })).toBe(text);
});
