import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { discover } from "../../server/src/project/discover";
import { portablePath, readText } from "../../server/src/project/disk/files";
import { type Files, makeFolder } from "../support/folder";
import { makeWorkspace } from "../support/workspace";

const empty = (names: string): Files => Object.fromEntries(names.split(" ").map((name) => [name, ""]));

async function found({ workspace, root }: ReturnType<typeof makeWorkspace>, ...names: string[]): Promise<string> {
  const paths = (names.length > 0 ? names : ["."]).map((name) => join(root, name));
  return (await discover(workspace, paths)).files.map(({ path }) => portablePath(root, path)).join(" ");
}

describe("discovery", () => {
  const FILES = empty("a.md b.txt c.sty LICENSE .github/d.md docs/e.tex docs/f.png docs/old/g.md node_modules/h.md");

  test.each([
    [{}, ".github/d.md a.md docs/e.tex docs/old/g.md"],
    [{ ignorePaths: ["old", "/a.md"] }, ".github/d.md docs/e.tex"],
    [{ ignorePaths: ["./docs/", ""] }, ".github/d.md a.md"],
    [{ ignorePaths: ["docs\\old"] }, ".github/d.md a.md docs/e.tex"],
    [{ ignorePaths: ["*.{md,mdx}"] }, "docs/e.tex"],
    [{ ignorePaths: ["docs/**", "!docs/old/g.md"] }, ".github/d.md a.md docs/old/g.md"],
    [{ include: ["docs/**"] }, "docs/e.tex docs/old/g.md"],
    [{ include: ["docs", "LICENSE"] }, "LICENSE docs/e.tex docs/old/g.md"],
    [{ include: ["**/*.txt"] }, ".github/d.md a.md b.txt docs/e.tex docs/old/g.md"],
    [{ include: ["*.tex", "*.txt"] }, "b.txt docs/e.tex"],
    [{ include: ["!docs"] }, ".github/d.md a.md"],
  ])("%j", async (settings, expected) => {
    expect(await found(makeWorkspace({ ...FILES, ".misprint.json": JSON.stringify(settings) }))).toBe(expected);
  });

  test.each([
    [{}, "a.md"],
    [{ comments: true }, "a.md b.py src/c.go"],
    [{ comments: true, include: ["src/**"] }, "src/c.go"],
    [{ comments: true, include: ["*.py"] }, "b.py"],
    [{ include: ["*.py"] }, "a.md b.py"],
  ])("source files with %j", async (settings, expected) => {
    const files = { ...empty("a.md b.py src/c.go src/d.png"), ".misprint.json": JSON.stringify(settings) };
    expect(await found(makeWorkspace(files))).toBe(expected);
  });

  test("honours git's rules at every level, unless the path is named", async () => {
    const made = makeWorkspace({
      ...empty("a.md build/b.md docs/draft.md docs/kept.gen.md docs/x.gen.md docs/private.md"),
      ".git/info/exclude": "private.md",
      ".gitignore": "\uFEFFbuild/\r\n*.gen.md\r\n",
      "docs/.gitignore": "/draft.md\n!kept.gen.md",
    });
    expect(await found(made)).toBe("a.md docs/kept.gen.md");
    expect(await found(made, "docs")).toBe("docs/kept.gen.md");
    expect(await found(made, "build", "docs/draft.md")).toBe("build/b.md docs/draft.md");
  });

  test("a nested project has its own settings", async () => {
    const made = makeWorkspace({
      ...empty("a.md book/a.md book/b.md"),
      "book/.misprint.json": '{"ignorePaths": ["a.md"]}',
    });
    expect(await found(made)).toBe("a.md book/b.md");
  });

  test("lists each document once, and follows no link round a loop or out of the project", async () => {
    const made = makeWorkspace(empty("z.md docs/a.md"));
    const link = (target: string, name: string) => symlinkSync(target, join(made.root, name));
    link("..", "docs/up");
    link("self.md", "self.md");
    link("../z.md", "docs/link.md");
    link(join(makeFolder({ "out.md": "" }), "out.md"), "out.md");
    expect(await found(made, ".", "docs/a.md")).toBe("docs/a.md z.md");
    expect(await found(made, "docs")).toBe("docs/a.md docs/link.md");
  });

  test("a missing path does not stop the others", async () => {
    const { workspace, root } = makeWorkspace(empty("a.md"));
    expect(await discover(workspace, [join(root, "gone.md"), root])).toMatchObject({
      files: [{ path: join(root, "a.md"), named: false }],
      failures: [{ path: join(root, "gone.md"), message: "no such file or folder" }],
    });
  });
});

describe("an open document", () => {
  test.each([
    [{ name: "a.md", languageId: "markdown" }, "checked"],
    [{ name: "a.qmd", languageId: "plaintext" }, "checked"],
    [{ languageId: "plaintext" }, "checked"],
    [{ name: ".git/COMMIT_EDITMSG", languageId: "gitcommit" }, "checked"],
    [{ name: "a.txt", named: true }, "checked"],
    [
      { name: "a.txt", languageId: "plaintext" },
      'not checked: it is in no format that is checked by default, and does not match "include"',
    ],
    [
      { name: "a.sty", languageId: "tex" },
      'not checked: it is in no format that is checked by default, and does not match "include"',
    ],
    [{ name: "a.py", languageId: "python" }, 'not checked: it is a source file, and "comments" is off'],
    [{ name: "vendor/a.md", named: true }, 'not checked: it matches "ignorePaths"'],
    [{ name: "vendor/a.md", force: true }, "checked"],
  ])("%j: %s", async ({ name, force, ...source }: { name?: string; force?: boolean }, expected) => {
    const { workspace, root } = makeWorkspace({ ".misprint.json": '{"ignorePaths": ["vendor"]}' });
    const checking = workspace.open({ ...source, path: name && join(root, name) }).check("Fine.", { force });
    expect(
      await checking.then(
        () => "checked",
        (refusal) => refusal.message,
      ),
    ).toBe(expected);
  });
});

describe("reading", () => {
  test("gives the text as an editor holds it", () => {
    expect(readText(join(makeFolder({ a: "\uFEFFcafé\r\n" }), "a"))).toEqual({ text: "café\r\n", bom: true });
  });

  test.each([
    ["latin1", "not valid UTF-8"],
    ["utf16", "UTF-16"],
    ["huge", "larger than the limit of 10 MB"],
    ["pipe", "not a regular file"],
    [".", "not a regular file"],
  ])("refuses %s", (name, cause) => {
    const folder = makeFolder({
      latin1: Buffer.from("café", "latin1"),
      utf16: Buffer.from("cafe", "utf16le"),
      huge: "",
    });
    truncateSync(join(folder, "huge"), 100e6);
    execFileSync("mkfifo", [join(folder, "pipe")]);
    expect(() => readText(join(folder, name))).toThrow(cause);
  });
});
