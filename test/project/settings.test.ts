import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resolveSettings } from "../../server/src/project/settings/resolve";
import { makeFolder, writeFiles } from "../support/folder";
import { makeWorkspace } from "../support/workspace";

describe("layers", () => {
  test("a flag wins over the project, which wins over the editor; lists and tables merge", () => {
    const project = { sensitivity: "low", dialect: "gb", words: ["b"], "latex.commands": { b: "skip" } };
    const editor = { sensitivity: "low", dialect: "us", words: ["a"], latex: { commands: { a: ["prose", "math"] } } };
    const flags = { sensitivity: "high", device: undefined };
    const { workspace, root, problems } = makeWorkspace({ ".misprint.json": JSON.stringify(project) }, { flags });
    const { settings, origins } = workspace.project(join(root, "a.md"), editor);
    const file = join(root, ".misprint.json");
    expect(settings).toMatchObject({
      sensitivity: "high",
      dialect: "gb",
      words: ["a", "b"],
      "latex.commands": { a: ["prose", "math"], b: "skip" },
      device: "auto",
    });
    expect(origins).toMatchObject({
      sensitivity: ["command line"],
      dialect: [file],
      words: ["editor settings", file],
      device: [],
    });
    expect(problems).toEqual([]);
  });

  test.each([
    [null],
    [{ trace: { server: "off" } }],
    [{ words: {}, latex: { commands: [] }, dialect: null }],
    [[]],
    [{ latex: [] }],
  ])("what editors send for no settings is no problem: %j", (values) => {
    expect(resolveSettings([{ origin: "editor", values }])).toEqual(resolveSettings([]));
  });

  test("a switch takes true or false alone, and a later layer turns it either way", () => {
    const { settings, problems } = resolveSettings([
      { origin: "editor", values: { comments: true, grammar: "no" } },
      { origin: "project", values: { grammar: false, comments: {} } },
    ]);
    expect(settings).toMatchObject({ comments: true, grammar: false });
    expect(problems).toEqual([
      'editor: "grammar" must be true or false, not "no"',
      'project: "comments" must be true or false, not {}',
    ]);
  });

  test("a project cannot choose models, the device or the severity", () => {
    const { workspace, problems } = makeWorkspace({
      ".misprint.json": '{"models": ["m"], "device": "gpu", "severity": "error"}',
    });
    expect(workspace.project().settings).toMatchObject({ models: [], device: "auto", severity: "information" });
    expect(problems).toHaveLength(3);
    expect(problems[0]).toBe(`.misprint.json: "models" is ignored: only the user's own settings or a flag can set it`);
  });

  test("LaTeX roles reach the reader", async () => {
    const text = "A \\note{we recieve it} and \\other{we ⟦recieve⟧ it}.";
    const { marked } = makeWorkspace({ ".misprint.json": '{"latex": {"commands": {"note": "skip"}}}' });
    expect(await marked(text, "a.tex")).toBe(text);
  });
});

describe(".misprint.json", () => {
  test("may have a byte order mark, comments, CRLF and trailing commas", async () => {
    const { marked, problems } = makeWorkspace({
      ".misprint.json": '\uFEFF{\r\n  "$schema": "x", // ours\r\n  "words": ["wrold",],\r\n}',
    });
    expect([await marked("Hello wrold."), problems]).toEqual(["Hello wrold.", []]);
  });

  test.each([
    ['"sensitivity": "loud"', '"sensitivity" must be one of "low", "normal", "high", not "loud"'],
    ['"sensitivty": "low"', '"sensitivty" is not a setting; did you mean "sensitivity"?'],
    ['"misprint.dialect": "us"', '"misprint.dialect" is not a setting; did you mean "dialect"?'],
    ['"ignorePaths": "build"', '"ignorePaths" must be a list, not "build"'],
    ['"include": [3]', 'each entry of "include" must be a string, not 3'],
    [
      '"latex.commands": {"x": "hide"}',
      '"x" in "latex.commands" must be one of "prose", "skip", "placeholder", "math", or a list of up to 9 of these, not "hide"',
    ],
    ['"wordLists": ["gone.txt"]', '"wordLists": gone.txt: no such file or folder'],
    ['\n"dialect" "us"', "not valid JSON in line 2: colon expected"],
  ])("%s is told once, and checking goes on", async (entry, problem) => {
    const { marked, problems } = makeWorkspace({ ".misprint.json": `{"words": ["wrold"], ${entry}}` });
    expect(await marked("Teh wrold.", "a.md", { dialect: "us" })).toBe("⟦Teh⟧ wrold.");
    expect(problems).toEqual([`.misprint.json: ${problem}`]);
  });

  test.each([".misprint.json", ".misprint-words", ".misprint-ignore"])(
    "%s in UTF-16 is named as such",
    async (name) => {
      const { marked, problems } = makeWorkspace({ [name]: Buffer.from("\uFEFF{}", "utf16le") });
      expect(await marked("Teh end.")).toBe("⟦Teh⟧ end.");
      expect(problems).toEqual([`${name}: not UTF-8 text: it holds binary data or is saved as UTF-16`]);
    },
  );
});

describe("a file's project", () => {
  test("is the nearest settings file, else the repository, else the workspace folder", () => {
    const { workspace, root } = makeWorkspace({
      "repo/.git/HEAD": "",
      "repo/book/.misprint.json": "",
      "repo/book/part/.git": "",
    });
    const rootOf = (name: string) => workspace.project(join(root, name)).root;
    expect(["repo/book/part/a.md", "repo/docs/a.md", "notes/a.md", "../a.md"].map(rootOf)).toEqual([
      join(root, "repo/book"),
      join(root, "repo"),
      root,
      root,
    ]);
  });

  test("is its own workspace folder among several", async () => {
    const folders = [makeFolder({ ".misprint-words": "wrold" }), makeFolder()];
    const { workspace } = makeWorkspace();
    workspace.setFolders(folders);
    const reports = await Promise.all(
      folders.map((folder) => workspace.open({ path: join(folder, "a.md") }).check("A wrold.")),
    );
    expect(reports.map((report) => report.findings.length)).toEqual([0, 1]);
  });
});

describe("word lists", () => {
  test.each([
    { ".misprint.json": '{"wordLists": ["lists/ours.txt"]}', "lists/ours.txt": "zorble" },
    { "cspell.json": '// ours\n{"words": ["Zorble"]}' },
    { ".cspell.json": '{"ignoreWords": ["zorble", 3], "words": null}' },
    {
      "cspell.json": '{"dictionaryDefinitions": [{"name": "a", "path": "./terms.txt"}], "dictionaries": ["a"]}',
      "terms.txt": "zorble\n",
    },
    { ".harper-dictionary.txt": "other\r\nzorble\r\n" },
    { ".vscode/ltex.dictionary.en-US.txt": "zorble\n-qxy\n" },
  ])("%j", async (files) => {
    const { marked, problems } = makeWorkspace(files as Record<string, string>);
    expect([await marked("A zorble and a qxy."), problems]).toEqual(["A zorble and a ⟦qxy⟧.", []]);
  });

  test("the user's list holds in every project", async () => {
    const { marked, configFolder } = makeWorkspace();
    writeFiles(configFolder, { "misprint/words": "wrold" });
    expect(await marked("Hello wrold.")).toBe("Hello wrold.");
  });
});
