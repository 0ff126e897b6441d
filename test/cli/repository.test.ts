import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Files, writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();
const latin1 = (text: string) => Buffer.from(text, "latin1");
const TYPO = "It is teh end.\n";
const withTypo = (names: string): Files => Object.fromEntries(names.split(" ").map((name) => [name, TYPO]));
const names = (findings: string[]) => findings.map((finding) => finding.split(":")[0]).join(" ");

function repository(files: Files) {
  const user = shell(files);
  for (const command of ["init -b main", "add .", "commit -m first"]) user.git(command);
  return user;
}

describe("a folder's check takes git's view", () => {
  test("of files that are taken back, added by force or excluded for the user", async () => {
    const user = repository({ ".gitignore": latin1("# générés\nbuild/\n"), "docs/.gitignore": "!build/\n" });
    writeFiles(user.folder, withTypo("build/forced.md build/no.md docs/build/back.md mine.md new/a.md"));
    writeFiles(user.home, { "git/ignore": "mine.md\n" });
    user.git("add -f build/forced.md");
    expect(names(await user.found())).toBe("build/forced.md docs/build/back.md new/a.md");
  });

  test("of nested repositories and ignored folders, which are checked when they are named", async () => {
    const user = repository({ ".gitignore": "build/\n", ...withTypo("a.md") });
    writeFiles(user.folder, withTypo("theirs/b.md build/deep/c.md"));
    user.git("init theirs");
    expect(names(await user.found())).toBe("a.md");
    expect((await user.run("check")).stderr).toContain("Passed over 1 nested repository (theirs).");
    expect(names(await user.found("theirs build/deep"))).toBe("build/deep/c.md theirs/b.md");
  });

  test("of each repository in a folder that is none", async () => {
    const user = shell(withTypo("a.md one/b.md one/private.md"));
    user.git("init one");
    writeFiles(user.folder, { "one/.git/info/exclude": "private.md" });
    expect(names(await user.found())).toBe("a.md one/b.md");
  });

  test("of a linked worktree, also with the variables of a hook", async () => {
    const user = repository({ "docs/a.md": "Old teh.\n" });
    user.git("worktree add tree");
    writeFiles(user.folder, { ".git/info/exclude": "private.md", ...withTypo("tree/docs/private.md") });
    writeFiles(user.folder, { "tree/docs/a.md": "Old teh.\n\nNew teh.\n" });
    user.cwd = user.path("tree");
    user.env = { GIT_DIR: user.path(".git/worktrees/tree"), GIT_INDEX_FILE: user.path(".git/worktrees/tree/index") };
    expect(await user.found("--changed HEAD")).toEqual(["docs/a.md:3 teh"]);
  });

  test("by its rules alone where git is not installed", async () => {
    const user = repository({ ".gitignore": latin1("# générés\nbuild/\n"), "docs/.gitignore": "!build/\n" });
    writeFiles(user.folder, withTypo("build/no.md docs/build/back.md"));
    user.env = { PATH: "" };
    expect(names(await user.found())).toBe("docs/build/back.md");
  });
});

test("virtual environments are left out, whatever their name", async () => {
  const user = shell({
    ...withTypo("a.md py/share/b.md conda/c.md lib/site-packages/d.md"),
    "py/pyvenv.cfg": "",
    "conda/conda-meta/history": "",
  });
  expect(names(await user.found())).toBe("a.md");
});

describe("paths start at the repository's root", () => {
  function inDocs() {
    const user = repository({ ...withTypo("docs/a.md"), "docs/bad.md": latin1("é") });
    user.cwd = user.path("docs");
    return user;
  }

  test("in annotations and SARIF, but not in text and JSON", async () => {
    const user = inDocs();
    expect((await user.run("check --format github")).stdout.match(/file=[^,]+/g)).toEqual([
      "file=docs/a.md",
      "file=docs/bad.md",
    ]);
    const uris = (await user.run("check --format sarif")).stdout.match(/(?<="uri":")[^"]+/g);
    expect(new Set(uris)).toEqual(new Set(["docs/a.md", "docs/bad.md"]));
    expect(names(await user.found())).toBe("a.md");
  });

  test("when the command runs outside it", async () => {
    const user = inDocs();
    user.cwd = user.home;
    expect((await user.run(["check", "--format", "github", user.path("docs/a.md")])).stdout).toContain(
      "file=docs/a.md,",
    );
  });

  test.each([".", "docs"])("in a patch, which git applies in %s", async (folder) => {
    const user = inDocs();
    user.git(`-C ${folder} apply`, (await user.run("fix --diff")).stdout);
    expect(user.read("docs/a.md")).toBe("It is the end.\n");
  });
});

test.each(["text", "json", "sarif", "github"])(
  "--format %s tells which file types were passed over",
  async (format) => {
    const user = shell({
      ...withTypo("a.odt a.py a.html b.wiki c.wiki LICENSE logo.png .hidden old/d.rtf build/e.log"),
      ".gitignore": "build",
      ".misprint.json": '{"ignorePaths": ["old"]}',
    });
    expect((await user.run(`check --format ${format}`)).stderr.split("\n").slice(0, 3)).toEqual([
      'Passed over 1 source file (1 .py). Set "comments" to true to check their comments.',
      'Passed over 1 web page (1 .html). Set "comments" to true to check their text.',
      'Passed over 4 files of other types (2 .wiki, 1 without an extension, 1 .odt). Name them or set "include" to check them.',
    ]);
  },
);

test("a baseline survives git mv", async () => {
  const user = repository({ "a.md": "We recieve it.\n\nWe recieve it.\n\nThey are seperate.\n" });
  await user.run("check --write-baseline");
  user.git("mv a.md b.md");
  expect(await user.found()).toEqual([]);
});

describe("fix", () => {
  test.each([
    [".misprint.json", '{"ignorePaths": "vendor"}'],
    [".misprint.json", '{"ignorePaths": ["vendor"'],
    [".misprint.json", latin1('{"ignorePaths": ["générés"]}')],
    ["z/.misprint.json", '{"wordLists": ["missing.txt"]}'],
    [".misprint-words", Buffer.from("teh", "utf16le")],
    [".misprint-ignore", "<<<<<<< HEAD"],
    [".gitignore", Buffer.from("a.md", "utf16le")],
  ])("writes nothing while %s is wrong", async (name, content) => {
    const user = shell({ ...withTypo("a.md z/b.md"), [name]: content });
    const { status, stderr } = await user.run("fix");
    expect([status, user.read("a.md")]).toEqual([2, TYPO]);
    expect(stderr).toMatch(/^misprint: .*\.(?:misprint|gitignore).*\nmisprint: nothing was fixed/);
  });

  test("reads the settings of a named file before it writes another", async () => {
    const user = shell({ ...withTypo("a.md z/b.md"), "z/.misprint.json": "[1]" });
    expect([(await user.run("fix a.md z/b.md")).status, user.read("a.md")]).toEqual([2, TYPO]);
  });

  test("obeys settings, word lists and macro files with Latin-1 in a comment", async () => {
    const tex =
      "\\documentclass{article}\\usepackage{m}\\begin{document}\nIt prints \\out{we recieve it} at teh end.\n\\end{document}";
    const user = shell({
      ...withTypo("old/a.md"),
      "b.md": "A colr.",
      "c.tex": tex,
      "m.sty": latin1("% Müller\n\\newcommand{\\out}[1]{\\texttt{#1}}\n"),
      ".misprint.json": latin1('// Müller\n{"ignorePaths": ["old"]}'),
      ".misprint-words": latin1("# Müller\ncolr"),
    });
    expect((await user.run("fix")).status).toBe(0);
    expect(["old/a.md", "b.md", "c.tex"].map((name) => user.read(name))).toEqual([
      TYPO,
      "A colr.",
      tex.replace("teh", "the"),
    ]);
  });

  test("leaves a document whose macro file cannot be read", async () => {
    const tex = "\\usepackage{m}\nIt is teh end.";
    const user = shell({ "a.tex": tex, "m.sty": Buffer.from("\\def\\a{}", "utf16le") });
    const { status, stderr } = await user.run("fix");
    expect([status, user.read("a.tex")]).toEqual([2, tex]);
    expect(stderr).toMatch(/a\.tex: not fixed: .*m\.sty: not UTF-8/);
  });

  test("keeps a finding ignored when it mends its neighbour", async () => {
    const user = shell({
      "a.md": "We recieve seperate letters.\n",
      ".misprint-ignore": "a.md: we [recieve] seperate letters\n",
    });
    for (const _ of [1, 2]) expect((await user.run("fix")).status).toBe(0);
    expect(user.read("a.md")).toBe("We recieve separate letters.\n");
  });
});

test("the cache holds no readable text, and readable caches of earlier versions are removed", async () => {
  const user = shell({ "diary.md": "We recieve a zorble.\n\n```\npassword = qxhunter\n```\n" });
  writeFiles(user.home, { "misprint/answers-1/00": "receive", "misprint/terms-2/00": "qxhunter" });
  await user.run("check");
  const cache = join(user.home, "misprint");
  const files = readdirSync(cache, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(cache, name)).isFile(),
  );
  const stored = files.map((name) => readFileSync(join(cache, name), "utf8")).join();
  const decoded = stored.split('"').map((part) => Buffer.from(part, "base64").toString("latin1"));
  expect(readdirSync(cache)).toEqual(expect.arrayContaining(["answers-2", "terms-3"]));
  expect(stored + decoded.join()).not.toMatch(/qxhunter|zorble|receive|recieve|diary|nonword/);
});
