import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { Workspace } from "../../server/src/project/workspace";
import { type Files, makeFolder, writeFiles } from "../support/folder";
import { makeWorkspace } from "../support/workspace";

describe("the project's terms", () => {
  test.each([
    ["another document", { "docs/b.tex": "Each zorble hums." }, []],
    ["its code", { "b.md": "```\nnew_zorble()\n```" }, []],
    ["its links", { "b.tex": "See \\href{https://example.com/zorble}{this}." }, []],
    ["a bibliography", { "refs.bib": "@book{k,\n  author = {Ann Zorble},\n}" }, []],
    ["not the file's own saved text", {}, ["zorble"]],
    ["not what git ignores", { ".gitignore": "b.md", "b.md": "Each zorble hums." }, ["zorble"]],
    [
      "not what the settings ignore",
      { ".misprint.json": '{"ignorePaths": ["b.md"]}', "b.md": "Each zorble hums." },
      ["zorble"],
    ],
    ["not a nested project", { "book/.misprint.json": "", "book/b.md": "Each zorble hums." }, ["zorble"]],
    ["not another language", { "b.md": "Das ist nicht der Zorble." }, ["zorble"]],
  ])("come from %s", async (_name, files: Files, expected) => {
    expect(await makeWorkspace({ "a.md": "A zorble is small.", ...files }).wordsIn("a.md")).toEqual(expected);
  });

  test("do not depend on what else is open", async () => {
    const { check, wordsIn } = makeWorkspace({ "a.md": "A zorble is small." });
    await check("Each zorble hums, and no zorble sleeps.", "unsaved.md");
    expect(await wordsIn("a.md")).toEqual(["zorble"]);
  });

  test("of a notebook hold in each of its cells, counted once", async () => {
    const sources = ["A zorble and a qxy.", "Each zorble hums."];
    const cells = sources.map((source) => ({ cell_type: "markdown", source: [source] }));
    const { workspace, root } = makeWorkspace({ "a.ipynb": JSON.stringify({ cells }) });
    const cell = workspace.open({ path: join(root, "a.ipynb"), languageId: "markdown" });
    expect((await cell.check(sources[0] as string)).findings.map((finding) => finding.word)).toEqual(["qxy"]);
  });

  test("are kept on disk, and follow their files", async () => {
    const cacheFolder = makeFolder();
    const { checker, root } = makeWorkspace({ "b.md": "Each zorble hums." });
    const run = async () => {
      const workspace = new Workspace(checker, { folders: [root], cacheFolder });
      const { findings } = await workspace.open({ path: join(root, "a.md") }).check("A zorble is small.");
      const [name = ""] = readdirSync(join(cacheFolder, "terms-3"));
      return { findings: findings.length, written: statSync(join(cacheFolder, "terms-3", name)).ino };
    };
    const first = await run();
    expect(first.findings).toBe(0);
    expect(await run()).toEqual(first);
    writeFiles(root, { "b.md": "Nothing hums any more." });
    expect((await run()).findings).toBe(1);
  });
});

test("a chapter opened alone learns its macros from the root file", async () => {
  const { wordsIn } = makeWorkspace({
    "main.tex":
      "\\documentclass{book}\n\\newcommand{\\hide}[1]{}\n\\begin{document}\n\\input{parts/one}\n\\end{document}",
    "parts/one.tex": "Teh start \\hide{and we recieve it} is here.",
  });
  expect(await wordsIn("parts/one.tex")).toEqual(["Teh"]);
});

describe("an editor's workspace", () => {
  /** Shows a document's findings as an editor would: checked at first, and again only when told to. */
  async function show(files: Files, text: string, name = "docs/a.md") {
    let shown: string[] = [];
    const refresh = async () => {
      shown = (await document.check(text)).findings.map((finding) => finding.word);
    };
    const made = makeWorkspace({ [name]: text, ...files }, { onChange: refresh });
    const document = made.workspace.open({ path: join(made.root, name) });
    await refresh();
    const first = shown;
    await made.workspace.index(join(made.root, name))?.ready();
    const shows = (words: string[]) => vi.waitFor(() => expect(shown).toEqual(words), { timeout: 30_000 });
    return { ...made, first, shows };
  }

  test("does not wait for the vocabulary, and revises when it is there", async () => {
    const { first, shows, speller } = await show({ "b.md": "Each zorble hums." }, "A zorble.");
    expect(first).toEqual(["zorble"]);
    await shows([]);
    expect(speller.calls).toHaveLength(1);
  });

  test.each([
    { ".misprint-words": "zorble" },
    { ".misprint.json": '{"sensitivity": "low"}' },
    { "docs/.misprint.json": '{"words": ["zorble"]}' },
    { ".misprint-ignore": "docs/a.md: a [zorble]" },
    { ".vscode/ltex.dictionary.en-GB.txt": "zorble" },
    { "new/part/b.md": "Each zorble hums." },
  ])("notices %j coming and going", async (files) => {
    const { root, shows } = await show({}, "A zorble.");
    const [top = ""] = Object.keys(files).map((name) => (name.startsWith("docs") ? name : name.split("/")[0]));
    for (let round = 0; round < 2; round++) {
      writeFiles(root, files as Files);
      await shows([]);
      rmSync(join(root, top), { recursive: true });
      await shows(["zorble"]);
    }
  });

  test("notices the user's list, also when it is saved by renaming", async () => {
    const { configFolder, shows } = await show({}, "A zorble.");
    writeFiles(configFolder, { "misprint/words": "zorble" });
    await shows([]);
    writeFiles(configFolder, { "misprint/draft": "other" });
    renameSync(join(configFolder, "misprint/draft"), join(configFolder, "misprint/words"));
    await shows(["zorble"]);
  });

  test("notices a change to the macros of the root file", async () => {
    const main = (body: string) =>
      `\\documentclass{book}\\newcommand{\\note}[1]{${body}}\\begin{document}\\input{one}\\end{document}`;
    const { root, shows } = await show({ "main.tex": main("#1") }, "Here \\note{we recieve it}.", "one.tex");
    await shows(["recieve"]);
    writeFiles(root, { "main.tex": main("") });
    await shows([]);
  });

  test("tells a problem again only after it was mended", async () => {
    const wrong = { ".misprint.json": '{"dialect": "uk"}' };
    const { root, shows, problems } = await show(wrong, "A zorble.");
    writeFiles(root, { ".misprint-words": "zorble" });
    await shows([]);
    expect(problems).toHaveLength(1);
    writeFiles(root, { ".misprint.json": "{}", ".misprint-words": "" });
    await shows(["zorble"]);
    writeFiles(root, wrong);
    await vi.waitFor(() => expect(problems).toHaveLength(2), { timeout: 30_000 });
  });
});
