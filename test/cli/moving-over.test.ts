import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test("info lists what was taken from where, and no program of the project runs", async () => {
  const user = shell({
    "more.cjs": 'require("node:fs").writeFileSync("ran", "")',
    "cspell.yaml": "import: [gone.json, more.cjs]\nwords: [Zorble, qxy]\nflagWords: [simply]\nignorePaths: [old]",
    "_typos.toml": '[default]\nextend-ignore-re = ["a+", "b(?i)c"]',
  });
  const { stdout } = await user.run("info");
  expect(stdout.replaceAll(user.path("/"), "").split("from other checkers:\n")[1].split("\n")).toEqual([
    "  more.cjs: nothing",
    "    not taken: all, since it is a program",
    "  cspell.yaml: 2 words, 1 forbidden word, 1 ignored path",
    "    not taken: the import gone.json, which is no file here",
    "  _typos.toml: 1 ignored pattern",
    "    not taken: the pattern b(?i)c, which JavaScript cannot read",
    "",
  ]);
  expect(existsSync(user.path("ran"))).toBe(false);
});

test("--dialect wins over the project", async () => {
  const user = shell({ "a.md": "A colour.\n\nA center.", ".misprint.json": '{"dialect": "gb"}' });
  expect(await user.found("--dialect us")).toEqual(["a.md:1 colour"]);
});

test("fix writes nothing that a pattern was too slow to protect", async () => {
  const text = `teh \`${"a".repeat(80)}\``;
  const user = shell({ "a.md": text, ".misprint.json": '{"ignorePatterns": ["(a+)+b"]}' });
  expect([(await user.run("fix")).status, user.read("a.md")]).toEqual([2, text]);
});

describe("a root file", () => {
  const THESIS = {
    "thesis.tex":
      "% !TeX root = thesis.tex\n\\documentclass{book}\\begin{document}\n\\include{parts/one}\\import{parts/}{two}\\input{old}\n% \\input{unused}\n\\end{document}",
    "parts/one.tex": "One teh.\n\n\\input{./parts/deep.tex}",
    "parts/deep.tex": "Deep teh.\n\n\\input{parts/one}",
    "parts/two.tex": "Two teh.",
    "old.tex": "Old teh.",
    "unused.tex": "Unused teh.",
    ".misprint.json": '{"ignorePaths": ["old.tex"]}',
  };

  test("leads to all that it loads with --follow-inputs, and a chapter only to its own parts", async () => {
    const user = shell(THESIS);
    const parts = ["parts/deep.tex:1 teh", "parts/one.tex:1 teh", "parts/two.tex:1 teh"];
    expect(await user.found("--follow-inputs thesis.tex parts/two.tex")).toEqual(parts);
    expect(await user.found("--follow-inputs parts/one.tex")).toEqual(parts.slice(0, 2));
  });

  test("says how many files it loads without the flag", async () => {
    expect((await shell(THESIS).run("check thesis.tex")).stderr).toBe(
      "Checked 1 file: 0 findings.\nPassed over 3 input files. Add --follow-inputs to check what the named files load.\n",
    );
  });
});
