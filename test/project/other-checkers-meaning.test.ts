// The cases follow cspell 9.8, typos 1.53, codespell 2.4, Vale 3.13 and sphinxcontrib-spelling 8.1.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { discover } from "../../server/src/project/discover";
import { compileForeign } from "../../server/src/project/import/foreign-patterns";
import { writeFiles } from "../support/folder";
import { makeWorkspace } from "../support/workspace";
import cases from "./other-checkers.json";

interface Case {
  id: string;
  settings: Record<string, string>;
  /** Each document holds `text`, and has these words reported. A hidden one has null. */
  text?: string;
  found: Record<string, string | null>;
}

test.each(cases as Case[])("$id", async ({ settings, text = "We recieve teh letters.\n", found }) => {
  const documents = Object.fromEntries(Object.keys(found).map((name) => [name, text]));
  const { workspace, root, wordsIn, problems } = makeWorkspace({ ".git/HEAD": "", ...settings, ...documents });
  const listed = (await discover(workspace, [root])).files.map(({ path }) => path);
  for (const [name, words] of Object.entries(found)) {
    const isListed = listed.includes(join(root, name));
    expect(workspace.project().checks(join(root, name)), name).toBe(isListed);
    expect(isListed ? (await wordsIn(name)).join(" ") : null, name).toBe(words);
  }
  expect(problems).toEqual([]);
});

test.each([
  ["cspell.json", '{"words": ["teh"], "ignorePaths": ["pkg/old"]}'],
  ["_typos.toml", '[default.extend-words]\nteh = "teh"\n[files]\nextend-exclude = ["pkg/old"]'],
])("%s holds in a package below it that is opened alone", async (name, text) => {
  for (const marks of [{}, { ".git/HEAD": "", "pkg/.misprint.json": "{}" }]) {
    const { workspace, root, marked } = makeWorkspace({ [name]: text, "pkg/old/a.md": "", ...marks });
    workspace.setFolders([join(root, "pkg")]);
    expect(await marked("We ⟦recieve⟧ teh.", "pkg/a.md")).toBe("We ⟦recieve⟧ teh.");
    expect((await discover(workspace, [join(root, "pkg")])).files).toEqual([]);
  }
});

test("settings count when they are made later in a subfolder", async () => {
  const { marked, workspace, root } = makeWorkspace();
  expect(await marked("teh", "pkg/a.md")).toBe("⟦teh⟧");
  writeFiles(root, { "pkg/cspell.yaml": "words: [teh]" });
  workspace.changed([join(root, "pkg/cspell.yaml")]);
  expect(await marked("teh", "pkg/a.md")).toBe("teh");
});

test("hidden documents are counted, also in a hidden folder, but not those that we ignore ourselves", async () => {
  const { workspace, root, problems } = makeWorkspace({
    "_typos.toml": '[files]\nextend-exclude = ["old", "a.md", "ours"]',
    ".misprint.json": '{"ignorePaths": ["ours"]}',
    "old/deep/.misprint.json": "{",
    ...Object.fromEntries(
      ["a.md", "b.md", "old/c.md", "old/deep/d.md", "old/e.png", "ours/f.md"].map((name) => [name, ""]),
    ),
  });
  const { hidden } = (await discover(workspace, [root])).passedOver;
  expect([[...hidden], problems]).toEqual([[[join(root, "_typos.toml"), 3]], []]);
});

describe("settings that cannot be read", () => {
  const reason = (files: Record<string, string>, name = "pkg/a.md") => {
    const { workspace, root } = makeWorkspace(files);
    return workspace.project().unreadSettings(join(root, name));
  };

  test.each([
    ["cspell.config.mjs", "", "it is a program"],
    ["pkg/cspell.json", '{"import": "@team/words"}', "the import @team/words"],
    ["typos.toml", '[default]\nextend-ignore-re = ["a(?i:b)"]', "the pattern a(?i:b)"],
    ["pkg/conf.py", "spelling_exclude_patterns = ['a'] + more", "a program computes it"],
  ])("%s stops fixes until the project has settings of its own", (name, text, cause) => {
    expect(reason({ [name]: text })).toContain(cause);
    expect(reason({ [name]: text, ".misprint.json": "{}" })).toBeUndefined();
  });

  test("in a subfolder, they stop fixes there alone", () => {
    expect(reason({ "pkg/cspell.json": "{" })).toContain("not valid JSON");
    expect(reason({ "pkg/cspell.json": "{" }, "a.md")).toBeUndefined();
  });

  test("a general dictionary that is not installed protects nothing", () => {
    expect(reason({ "cspell.json": '{"import": "@cspell/dict-de-de/cspell-ext.json"}' })).toBeUndefined();
  });
});

test.each([
  ["(?Rm)^.*# off$", "a\nb # off", "b # off"],
  [String.raw`\b\w+\b`, " née ", "née"],
  ["[^[:ascii:]]+", "a é]", "é"],
  [String.raw`(?x) a \  b # why`, "a b", "a b"],
  [String.raw`(?P<q>['\"]).*?(?P=q)`, `a "b'c" d`, `"b'c"`],
  [String.raw`\p{Greek}\pL\-{x}a{,2}`, "αb-{x}aaa", "αb-{x}aa"],
  [String.raw`[]\w-.]+\x{21}`, " a]-.!", "a]-.!"],
  ["^(?i)ab", "AB", "AB"],
])("the foreign pattern %s", (source, text, match) => expect(text.match(compileForeign(source))?.[0]).toBe(match));

test.each([
  ["a.md", "<!-- end of the list, cspell:disable -->\n\nteh\n\n<!-- it ends: cSpell:enable -->\n\n⟦teh⟧"],
  ["a.md", "<!-- write `cspell:disable` to stop -->\n\n⟦teh⟧"],
  ["a.md", "<!-- cspell:ignoreRegExp /rec\\w+/g -->\n\nWe recieve ⟦teh⟧."],
  ["a.md", "<!-- vale off -->\n\nteh\n\n<!-- vale on -->\n\n⟦teh⟧"],
  ["a.md", "<!-- vale Vale.Spelling = NO -->\n\nteh\n\n<!-- vale Vale.Spelling = YES -->\n\n⟦teh⟧"],
  ["a.md", '<!-- vale Google.Passive = NO -->\n<!-- vale Vale.Spelling["recieve"] = NO -->\n\nWe recieve ⟦teh⟧.'],
  ["a.tex", "We recieve ⟦teh⟧.\n% LocalWords:  recieve"],
  ["a.md", "<!-- spell: False if there is none -->\n\n<!-- spell: disable the shield -->\n\n⟦teh⟧"],
])("directives in %s: %j", async (name, text) => expect(await makeWorkspace().marked(text, name)).toBe(text));

test("a pattern sees the lines of a CRLF file end in a line feed", async () => {
  const { marked } = makeWorkspace({ ".misprint.json": JSON.stringify({ ignorePatterns: ["keep\\n\\w+"] }) });
  const text = "A\r\nb\r\nc\r\nd\r\ne\r\nkeep\r\nteh a ⟦teh⟧";
  expect(await marked(text)).toBe(text);
});

test.each([
  [
    "cspell.json",
    '{"ignorePaths": ["", "!", "[", "{", "\\\\", 1, {"glob": "a", "root": 1}], "files": ["!"], "import": [""]}',
  ],
  [
    "cspell.json",
    '{"overrides": [1, {}, {"filename": {}}], "languageSettings": [{"languageId": 1}], "patterns": [{}]}',
  ],
  [
    "cspell.json",
    '{"dictionaries": ["a"], "dictionaryDefinitions": [{"name": "a", "path": "\\u0000"}], "globRoot": "a:/"}',
  ],
  [
    "typos.toml",
    '[files]\nextend-exclude = ["", "!", "[z-a]", "\\\\", "{"]\n[type]\na = 1\n"" = {extend-glob = ["", "["]}',
  ],
  [".codespellrc", "[codespell]\nskip = [,[z-a],[!,\\\nignore-regex =\ndictionary = -"],
  [".vale.ini", "StylesPath = .vale.ini\nVocab = ..\n[]\n[{]\nTokenIgnores = (,"],
  ["conf.py", "spelling_exclude_patterns = ['', '[']\nspelling_word_list_filename = ("],
])("odd values in %s hide nothing: %j", async (name, text) => {
  expect(await makeWorkspace({ [name]: text }).marked("teh")).toBe("⟦teh⟧");
});
