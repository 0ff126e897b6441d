import { describe, expect, test } from "vitest";
import { shippedModels } from "../support/shipped";
import { firstFixes, makeWorkspace } from "../support/workspace";

describe("repeated", () => {
  test.each([
    "It is ⟦the the⟧ end.",
    "⟦The the⟧ end is near.",
    "It is ⟦the\nthe⟧ end.",
    "It is ⟦a a a⟧ mess.",
    "The ⟦results results⟧ are in.",
    "It ⟦is is⟧ here, ⟦in in⟧ the box.",
    "She had had enough, and said that that was all.",
    "It was very very good.",
    "What it is is unclear.",
    "You can log in in the morning.",
    "It is built-in in most, and adds to to-do lists.",
    "We flew to Bora Bora.",
    "Plan A a week later, with x x and 2 2.",
    "It ends here. Here it starts, starts again.",
    "Give it the type Type.",
    "Join them with AND and OR or a union.",
    "Use `a` `a` twice.",
    "It returns the default *default* instead.",
    "The end\n\nend of it.",
  ])("%j", async (text) => {
    expect(await makeWorkspace().marked(text)).toBe(text);
  });

  test.each([
    ["The the end.", "The end."],
    ["It is a a a mess.", "It is a mess."],
    ["It is the\nthe end.", "It is the\nend."],
    ["> It is the\r\n> the end.", "> It is the\r\n> end."],
    ["It is the end\nend.", "It is the\nend."],
    ["See the [the guide](a.md).", "See the [guide](a.md)."],
  ])("the fix of %j keeps lines and markup", async (text, fixed) => {
    expect(await firstFixes(await makeWorkspace().check(text))).toBe(fixed);
  });
});

describe("dialect", () => {
  const MIXED = "We organize and organise, analyze and analyse, the color and the colour.";

  test.each([
    ["any", MIXED],
    ["us", "We organize and organize, analyze and analyze, the color and the color."],
    ["gb", "We organize and organise, analyse and analyse, the colour and the colour."],
    ["ca", "We organize and organize, analyze and analyze, the colour and the colour."],
    ["au", "We organise and organise, analyse and analyse, the colour and the colour."],
  ])("%s", async (dialect, fixed) => {
    const { check, speller } = makeWorkspace();
    expect(await firstFixes(await check(MIXED, "a.md", { dialect }))).toBe(fixed);
    expect(speller.asked("suggest")).toEqual([]);
  });

  test.each([
    "⟦Colour⟧ matters, and so does the ⟦centre's⟧ size.",
    "She joined the Labour Party.",
    "# Choosing a ⟦Colour⟧ Scheme",
  ])("names keep their spelling: %s", async (text) => {
    expect(await makeWorkspace().marked(text, "a.md", { dialect: "us" })).toBe(text);
  });

  test("a listed word is allowed", async () => {
    const text = "The colour of the ⟦centre⟧.";
    expect(await makeWorkspace().marked(text, "a.md", { dialect: "us", words: ["colour"] })).toBe(text);
  });

  test("suggestions are spelled in the project's dialect", async () => {
    expect(await firstFixes(await makeWorkspace().check("A colr.", "a.md", { dialect: "gb" }))).toBe("A colour.");
  });
});

test.each([
  ["We dont' keep it, and it doesn;t matter, as it´s late.", "We don't keep it, and it doesn't matter, as it's late."],
  [
    "There was nothin' left of 'the cant' or of the \"if\"s.",
    "There was nothin' left of 'the cant' or of the \"if\"s.",
  ],
])("apostrophes: %j", async (text, fixed) => {
  expect(await firstFixes(await makeWorkspace({}, shippedModels).check(text))).toBe(fixed);
});
