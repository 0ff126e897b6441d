import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Files, writeFiles } from "../support/folder";
import { ROOT, withFakeModels } from "./misprint";

const bareShell = withFakeModels();
/** The grammars of source files are not bundled with the fake models. */
const shell = (files: Files) => Object.assign(bareShell(files), { env: { NODE_PATH: join(ROOT, "node_modules") } });
const IGNORE = ".misprint-ignore";

/** A project whose findings at `high`, in comments too, are all in the baseline. */
async function withBaseline(files: Files) {
  const user = shell({ ".misprint.json": "{}", ...files });
  const { stderr } = await user.run(["check", "--write-baseline", "--sensitivity", "high", ...Object.keys(files)]);
  expect(stderr).toMatch(/^Added/);
  const entries = () => user.read(IGNORE).match(/^[^#\n].*/gm) ?? [];
  return { user, entries };
}

test("removes the entries of mended findings and of deleted files, and asks no model", async () => {
  const user = shell({
    "a.md": "We receive it. It is teh end.\n\nThe models are here.",
    [IGNORE]:
      "\uFEFF# Ours\r\na.md: we [recieve] it\r\na.md: it is [teh] end\r\na.md: the [model] are here\r\ngone.md: a [colr]",
  });
  const { status, stdout, stderr } = await user.run("prune");
  expect([status, stderr]).toEqual([0, "Removed 3 stale entries, and found 0 unused words.\n"]);
  expect(stdout).toContain(".misprint-ignore: removed: a.md: we [recieve] it\n");
  expect([user.read(IGNORE), user.asked("detect")]).toEqual(["\uFEFF# Ours\r\na.md: it is [teh] end\r\n", []]);
});

test("keeps what only another sensitivity, setting or named file would report", async () => {
  const { user, entries } = await withBaseline({
    "a.md": "He is absente from the *teh* town.",
    "b.py": "# We recieve it in\n# the end.\n",
    "notes.txt": "It is teh end.",
    "skip/c.tex": "The caf\\'e is teh\nbest.",
  });
  writeFiles(user.folder, { ".misprint.json": '{ "ignorePaths": ["skip"], "sensitivity": "low", "words": ["teh"] }' });
  const before = entries();
  await user.run("prune");
  expect([before.length, entries()]).toEqual([5, before]);
});

test("keeps the entries for code and for the names of files, also while that setting is off", async () => {
  const files = {
    "a.json": '{ "doRecieve": "one seperate two", "definately": 1 }',
    "seperate.png": Buffer.from([0, 255]),
  };
  const user = shell(files);
  await user.run("check --code --write-baseline");
  writeFiles(user.folder, { "a.json": files["a.json"].replace("definately", "definitely") });
  expect(await user.run("prune")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^.*\[definately\].*\n$/) });
  expect([user.read(IGNORE).match(/\[(?:Recieve|seperate)\]/g)?.length, await user.found("--code")]).toEqual([3, []]);
});

test("keeps the entries of a file that is read in the format of the document that includes it", async () => {
  const user = shell({
    "a.rst": "Title\n=====\n\n.. include:: part.inc\n",
    "part.inc": "We :ref:`x` recieve ``code`` here.\n",
  });
  await user.run("check --write-baseline --follow-inputs a.rst");
  const before = user.read(IGNORE);
  await user.run("prune");
  expect([before, user.read(IGNORE)]).toEqual([expect.stringContaining("[recieve]"), before]);
});

test("keeps an entry whose neighbours were mended, and the pinned one of two that is left", async () => {
  const user = shell({ "a.md": "We recieve teh letter.\n\nIt is a wrold here.\n\nSo. It is a wrold here.\n" });
  await user.run("fix --interactive", "i\ny\ni\ni\n");
  writeFiles(user.folder, { "a.md": user.read("a.md").replace("wrold", "world") });
  expect((await user.run("prune")).stdout).toMatch(/^[^\n]*\[wrold\] here \(1 of 2[^\n]*\n$/);
  expect(await user.found()).toEqual([]);
});

test("keeps the entries of a file that has moved, but for those that were mended", async () => {
  const { user, entries } = await withBaseline({ "a.md": "We recieve it.\n\nIt is teh end.\n\nA colr is in it." });
  renameSync(user.path("a.md"), user.path("b.md"));
  writeFiles(user.folder, { "b.md": user.read("b.md").replace("colr", "color") });
  await user.run("prune");
  expect([entries(), await user.found()]).toEqual([["a.md: it is [teh] end", "a.md: we [recieve] it"], []]);
});

test.each([
  ["is not valid in its encoding", Buffer.from("It is café", "latin1")],
  ["has a block that never closes", "x = '''\n# We recieve\n# it.\n"],
])("keeps the entries that may be about a file that %s", async (_, text) => {
  const kept = "a.py: we [recieve] it\ngone.md: [teh]\n";
  const user = shell({
    ".misprint.json": '{ "comments": true }',
    "a.py": text,
    "b.md": "Fine.",
    [IGNORE]: `${kept}b.md: [teh]\n`,
  });
  expect(await user.run("prune")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("a.py: its entries are kept"),
  });
  expect(user.read(IGNORE)).toBe(kept);
});

test("keeps the entries of files that only this checkout lacks", async () => {
  const kept = "build/a.md: [teh]\nsparse.md: [teh]\n";
  const user = shell({
    ".gitignore": "build/\n",
    "sparse.md": "teh",
    "deleted.md": "teh",
    [IGNORE]: `${kept}deleted.md: [teh]\n`,
  });
  for (const command of ["init", "add .", "update-index --skip-worktree sparse.md"]) user.git(command);
  for (const name of ["sparse.md", "deleted.md"]) rmSync(user.path(name));
  await user.run("prune");
  expect(user.read(IGNORE)).toBe(kept);
});

test("changes nothing while a setting is wrong", async () => {
  const user = shell({ ".misprint.json": '{ "encodng": "latin1" }', [IGNORE]: "gone.md: [teh]\n" });
  expect([(await user.run("prune")).status, user.read(IGNORE)]).toEqual([2, "gone.md: [teh]\n"]);
});

test("--diff prints a patch for each project, from any of its folders, and writes nothing", async () => {
  const lists = { [IGNORE]: "a.md: [teh]\ngone.md: [colr]\n", [`docs/sub/${IGNORE}`]: "gone.md: [colr]\n" };
  const user = shell({ "a.md": "teh", "docs/sub/.misprint.json": "{}", ...lists });
  user.git("init");
  user.cwd = user.path("docs");
  const { status, stdout } = await user.run("prune --diff");
  expect([status, ...Object.keys(lists).map((name) => user.read(name))]).toEqual([1, ...Object.values(lists)]);
  user.git("apply", stdout);
  expect(Object.keys(lists).map((name) => user.read(name))).toEqual(["a.md: [teh]\n", ""]);
});

test("reports the words that nothing uses, and leaves them in the list", async () => {
  const words = "# Ours\nzorb\nFrobné\nkuber\nqxa\ncasual inference\nreal thing\n!simply\nzorbl # old\n";
  const user = shell({
    ".misprint-words": words,
    "a.tex": "Two subzorbs and Frobn\\'e's casual\ninference of zorblax.",
    "main.go": "func newKuberClient() {}",
    "qxa.png": Buffer.from([0, 1]),
  });
  expect(await user.run("prune")).toMatchObject({
    status: 0,
    stdout: ".misprint-words:7: unused: real thing\n.misprint-words:9: unused: zorbl\n",
  });
  expect(user.read(".misprint-words")).toBe(words);
});
