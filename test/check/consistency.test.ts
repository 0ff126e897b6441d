import { describe, expect, test } from "vitest";
import { combineFixes } from "../../server/src/check/fixes/combine";
import { applyEdits } from "../../server/src/text/span";
import { withoutMarks } from "../support/marks";
import { firstFixes, makeWorkspace } from "../support/workspace";

const thrice = (word: string) => `We like the ${word} here. Each ${word} works.\n\nTake this ${word} with you.\n\n`;

describe("consistency", () => {
  test.each([
    ["colour", "These ⟦colors⟧ fade.", "These colours fade."],
    ["color", "⟦Colour⟧ fades with time.", "Color fades with time."],
    ["organise", "They ⟦organize⟧ things.", "They organise things."],
    ["dataset", "Both ⟦data-sets⟧ are open.", "Both datasets are open."],
    ["data-set", "⟦Datasets⟧ are open.", "Data-sets are open."],
    ["Zorbman", "The ⟦zorbman⟧ update follows.", "The Zorbman update follows."],
    ["ZorbHub", "Open your ⟦Zorbhub⟧'s page.", "Open your ZorbHub's page."],
  ])("beside %s: %s", async (usual, rare, fixed) => {
    const { check, marked, speller } = makeWorkspace();
    const text = thrice(usual) + rare;
    expect(await marked(text)).toBe(text);
    const report = await check(text);
    expect(report.findings).toMatchObject([{ kind: "consistency", sensitivity: "normal" }]);
    expect(await firstFixes(report)).toBe(thrice(usual) + fixed);
    expect([await report.confidentFixes(), speller.asked("suggest")]).toEqual([[], []]);
  });

  test.each([
    ["colour", "One color, and another color."],
    ["colour", 'He calls it "the color of money", or `color`.\n\n> The color fades.'],
    ["colour", "We read *The color of money* at the Color Museum."],
    ["colour", "# References\n\n- Ann Lee. The color of money."],
    ["well-known", "This is well known."],
    ["resign", "They re-sign the treaty."],
    ["dataset", "Use the big-data-set option."],
    ["Rust", "The rust spreads."],
    ["zorbman", "Ask our Zorbman today."],
    ["Zorbman", "Install the zorbman-cli package."],
    ["Zorbman", "Load the zorbman module with `import zorbman`."],
    ["Zorbman", "# zorbman"],
  ])("beside %s, nothing is wrong in: %j", async (usual, rare) => {
    expect(await makeWorkspace().marked(thrice(usual) + rare)).toBe(thrice(usual) + rare);
  });

  test("a chosen dialect decides instead", async () => {
    const { findings } = await makeWorkspace().check(`${thrice("colour")}One color.`, "a.md", { dialect: "us" });
    expect(findings.map(({ kind }) => kind)).toEqual(["dialect", "dialect", "dialect"]);
  });

  test("the files of one LaTeX root count together, and no others", async () => {
    const { marked } = makeWorkspace({
      "main.tex": "\\documentclass{book}\\begin{document}\\input{one}\\input{two}\\end{document}",
      "one.tex": thrice("colour"),
      "other.tex": thrice("centre"),
    });
    const text = "The ⟦color⟧ of the center fades.";
    expect(await marked(text, "two.tex")).toBe(text);
  });

  test("follows edits", async () => {
    const document = makeWorkspace().workspace.open({ languageId: "markdown" });
    const words = async (text: string) => (await document.check(text)).findings.map(({ word }) => word);
    expect(await words(`${thrice("colour")}One color.`)).toEqual(["color"]);
    expect(await words(`${thrice("colour")}One color.\n\nAnother color.`)).toEqual([]);
    expect(await words(`${thrice("color")}One colour.`)).toEqual(["colour"]);
  });

  test("goes by a word list's capitals, and can be changed everywhere", async () => {
    const { check, marked } = makeWorkspace({ ".misprint-words": "ZorbHub\nRust" });
    const text = "⟦Zorbhub⟧ and ⟦zorbhub⟧ are ZorbHub or ZORBHUB, but rust is no name.";
    expect(await marked(text)).toBe(text);
    const report = await check(text);
    const [[fix]] = await report.fixes([report.findings[0]]);
    expect(applyEdits(withoutMarks(text), combineFixes(report.fixEverywhere(report.findings[0], fix)).edits)).toMatch(
      /^ZorbHub and ZorbHub are/,
    );
  });
});

describe("forbidden", () => {
  test.each([
    ["!whitelist", "The ⟦whitelist⟧ is `whitelist`.", "The whitelist is `whitelist`."],
    ["!whitelist -> allowlist", "⟦Whitelists⟧ and the ⟦WHITELIST⟧.", "Allowlists and the ALLOWLIST."],
    ["!sanity check->quick check, test # ours", "Two ⟦sanity\nchecks⟧, for sanity.", "Two quick\nchecks, for sanity."],
    ["!master -> primary\nmaster key", "The ⟦masters⟧ hold the master key.", "The primaries hold the master key."],
  ])("%j", async (list, text, fixed) => {
    const { check, marked } = makeWorkspace({ ".misprint-words": list });
    expect(await marked(text, "a.md", { sensitivity: "low" })).toBe(text);
    const report = await check(text);
    expect([await firstFixes(report), await report.confidentFixes()]).toEqual([fixed, []]);
  });
});

test("a pair of words that a document often uses is its own phrase", async () => {
  const { marked } = makeWorkspace();
  const often = "On casual inference. Why casual inference? No casual inference.\n\nMore casual inference.";
  expect(await marked(often)).toBe(often);
  const recased = ["See", "see"]
    .flatMap((word) => [`${word} ⟦casual⟧ inference.`, `${word} ⟦casual⟧ inference?`])
    .join(" ");
  for (const text of [
    "On ⟦casual⟧ inference. Why ⟦casual⟧ inference?",
    "It came ⟦form⟧ the sea. ".repeat(5),
    recased,
  ]) {
    expect(await marked(text)).toBe(text);
  }
});
