import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, writeFiles } from "../support/folder";
import { makeWorkspace } from "../support/workspace";

/** As Windows tools save a file. */
const resaved = (files: Files): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, `\uFEFF${String(text).replaceAll("\n", "\r\n")}`]),
  );

const CSPELL = '{"words": ["Zorble"], "ignorePaths": ["old"], "ignoreRegExpList": ["id:\\\\w+", "Urls"]}';
const typos = (table = "") =>
  `[${table}default]\nextend-ignore-re = ["(?i)id:[[:alpha:]]+"]\nextend-words = { zorble = "zorble" }\n[${table}files]\nextend-exclude = ["old/"]\n`;

/** Each allows "zorble", and ignores the folder "old" and what follows "ID:". */
describe.each<Files>([
  { "cspell.json": CSPELL },
  { ".config/cspell.config.jsonc": CSPELL },
  { ".vscode/cSpell.json": CSPELL },
  { "package.json": `{"cspell": ${CSPELL}}` },
  { ".vscode/settings.json": CSPELL.replace(/"(?=words|ignore)/g, '"cSpell.') },
  { ".cspell.yml": "words:\n  - zorble # ours\n  - 1e5\nignorePaths: [/old/**]\nignoreRegExpList:\n  - /ID:\\w+/\n" },
  { "cspell.config.toml": "words = ['zorble']\nignorePaths = ['old']\nignoreRegExpList = ['ID:\\w+']\n" },
  {
    "cspell.yaml": "import: [./old/more.json, '@team/words']\nignoreRegExpList: [ticket]\n",
    "old/more.json":
      '{"import": "../cspell.yaml", "ignorePaths": ["*.md"], "patterns": [{"name": "ticket", "pattern": ["ID:\\\\w+"]}]}',
    "node_modules/@team/words/cspell-ext.json":
      '{"dictionaries": ["team"], "dictionaryDefinitions": [{"name": "team", "path": "./words.dic"}]}',
    "node_modules/@team/words/words.dic": "*zorble*\n",
  },
  { "_typos.toml": typos() },
  { "typos.toml": typos() },
  { ".typos.toml": typos() },
  { "pyproject.toml": typos("tool.typos.") },
  { "Cargo.toml": typos("workspace.metadata.typos.") },
  {
    ".codespellrc":
      "[codespell]\n# ours\nignore-words-list = foo,\n    zorble\nskip: ./old/*.md,*.svg\nignore-regex = [#;]x|ID:[^ ]+\n",
  },
  {
    "setup.cfg": "[flake8]\nskip = new\n[codespell]\nignore-words = a.txt\nskip = */old/*\nignore-regex = ID:\\w+",
    "a.txt": "zorble",
  },
  {
    "pyproject.toml":
      "[tool.codespell]\nignore-words-list = ['zorble']\nskip = 'old,*.svg'\nignore-regex = 'ID:\\w+'\n",
  },
])("%j", (files) => {
  test.each([files, resaved(files)])("gives its words, ignored paths and ignored patterns (%#)", async (saved) => {
    const { marked, problems, workspace, root } = makeWorkspace(saved);
    const text = "A zorble has ID:recieve\n⟦teh⟧ and a ⟦qxy⟧.";
    const checks = (name: string) => workspace.project().checks(join(root, name));
    expect([await marked(text), checks("old/deep/a.md"), checks("new/a.md"), problems]).toEqual([
      text,
      false,
      true,
      [],
    ]);
  });
});

test.each<Files>([
  { "cspell.json": '{"flagWords": ["whitelist->allowlist", "simply", "kept"], "ignoreWords": ["kept"]}' },
  { "cspell.json": '{"flagWords": ["whitelist: allowlist"], "words": ["!simply"]}' },
  { "_typos.toml": '[default.extend-words]\nwhitelist = "allowlist"\nsimply = ""' },
  { ".misprint-words": "!whitelist -> allowlist # ours\n!simply" },
])("%j forbids words", async (files) => {
  const report = await makeWorkspace(files).check("Simply see the whitelist that is kept.");
  expect(report.findings.map(({ word }) => word)).toEqual(["Simply", "whitelist"]);
  expect((await report.fixes(report.findings))[1][0].text).toBe("allowlist");
});

test("typos' patterns for words reach no further than a word", async () => {
  const { marked } = makeWorkspace({ "typos.toml": '[default]\nextend-ignore-words-re = ["^zorb.*", "^[^a-s]{3}$"]' });
  const text = "A zorble and a ⟦xzorble⟧ ⟦recieve⟧ it.";
  expect(await marked(text)).toBe(text);
});

test("codespell's file of excluded lines", async () => {
  const { marked } = makeWorkspace({
    ".codespellrc": "[codespell]\nexclude-file = lines",
    lines: "We (recieve) it.\n",
  });
  const text = "We (recieve) it.\nSo we (⟦recieve⟧) it.";
  expect(await marked(text)).toBe(text);
});

test("a refusal names the other checker's file, and our own setting takes a path back", async () => {
  const { marked } = makeWorkspace({ "cspell.json": CSPELL, ".misprint.json": '{"ignorePaths": ["!old/b.md"]}' });
  await expect(marked("teh", "old/a.md")).rejects.toThrow("it matches the ignored paths of cspell.json");
  expect(await marked("teh", "old/b.md")).toBe("⟦teh⟧");
});

test("a broken file is named, unless it is shared and says nothing of a checker", () => {
  const { workspace, problems } = makeWorkspace({
    "cspell.yaml": "words: [",
    "typos.toml": "\n[files",
    "pyproject.toml": "[",
    "package.json": "{",
  });
  workspace.project();
  expect(problems).toEqual([
    expect.stringMatching(/^cspell.yaml: not valid YAML: .* at line 1/),
    expect.stringMatching(/^typos.toml: not valid TOML in line 2: /),
  ]);
});

test.each(["cspell.config.yaml", ".config/cspell.yaml"])("%s counts when it is made later", async (name) => {
  const { marked, workspace, root } = makeWorkspace();
  expect(await marked("A zorble.")).toBe("A ⟦zorble⟧.");
  writeFiles(root, { [name]: "words: [zorble]" });
  workspace.changed([join(root, name.split("/")[0])]);
  expect(await marked("A zorble.")).toBe("A zorble.");
});

describe("ignorePatterns", () => {
  const withPatterns = (...ignorePatterns: string[]) =>
    makeWorkspace({ ".misprint.json": JSON.stringify({ ignorePatterns }) });

  test.each([
    ["TCKT:\\w+", "TCKT:seperate and tckt:⟦seperate⟧."],
    ["/tckt\\:\\w+/i", "TCKT:seperate and ⟦seperate⟧."],
    ["^> \\*.*$", "> *We recieve it.*\r\n\r\nWe ⟦recieve⟧ it."],
    ["/<!--a-->.*<!--z-->/s", "We ⟦recieve⟧ it <!--a--> at teh\n\nend of teh <!--z--> day, or ⟦teh⟧ night."],
    ["\\p{Lu}eh|x*", "Teh and ⟦teh⟧."],
  ])("%s is matched on the source", async (pattern, text) => {
    expect(await withPatterns(pattern).marked(text)).toBe(text);
  });

  test("a wrong one is named, and the others hold", async () => {
    const { marked, problems } = withPatterns("(", "teh");
    expect(await marked("teh")).toBe("teh");
    expect(problems).toEqual(['.misprint.json: ( in "ignorePatterns" is no regular expression: unterminated group']);
  });

  test("one that would never end is given up and named", async () => {
    const { findings, notices } = await withPatterns("(a+)+b", "teh").check(`We recieve teh \`${"a".repeat(80)}\`.`);
    expect(findings.map(({ word }) => word)).toEqual(["recieve"]);
    expect(notices).toEqual([{ offset: 0, message: "an ignored pattern is too slow, and has no effect: /(a+)+b/gmu" }]);
  });
});
