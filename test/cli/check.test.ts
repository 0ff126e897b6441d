import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test("prints findings and exits with 1", async () => {
  expect(await shell({ "a.md": "We recieve it.\n", "b.tex": "Fine.\n" }).run("check")).toEqual({
    status: 1,
    stdout: 'a.md:1:4: warning: "recieve" looks misspelled [nonword]\n  1 | We recieve it.\n    |    ^^^^^^^ receive\n',
    stderr: "Checked 2 files: 1 finding.\n",
  });
});

test("exits with 0 when all is clean", async () => {
  expect(await shell({ "a.md": "Fine." }).run("check --format json")).toEqual({
    status: 0,
    stdout: "[]\n",
    stderr: "",
  });
});

test.each([
  ["as it is", "We recieve it.\n"],
  ["with a byte order mark and CRLF", "\uFEFFWe recieve it.\r\n"],
])("prints the JSON of a file %s", async (_, text) => {
  expect(JSON.parse((await shell({ "a.md": text }).run("check a.md --format json")).stdout)).toEqual([
    {
      file: "a.md",
      range: { start: { line: 0, character: 3 }, end: { line: 0, character: 10 } },
      text: "recieve",
      kind: "nonword",
      confidence: 0.99,
      suggestions: ["receive"],
    },
  ]);
});

test("prints SARIF and annotations", async () => {
  const user = shell({ "docs/a.md": "We recieve it.\n" });
  const [result] = JSON.parse((await user.run("check --format sarif")).stdout).runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe("docs/a.md");
  expect((await user.run("check --format github")).stdout).toMatch(/^::warning file=docs\/a.md,line=1,.*receive\n$/);
});

test("walks folders in order, past what git and the settings ignore", async () => {
  const names = ["b.md", "a/z.tex", "a.md", "notes.txt", "build/c.md", "vendor/d.md"];
  const user = shell({
    ...Object.fromEntries(names.map((name) => [name, "teh"])),
    ".gitignore": "build/",
    ".misprint.json": '{ "ignorePaths": ["vendor"] }',
  });
  expect(await user.found()).toEqual(["a.md:1 teh", "a/z.tex:1 teh", "b.md:1 teh"]);
  expect(await user.found(`notes.txt ${user.path("b.md")} ./b.md`)).toEqual(["b.md:1 teh", "notes.txt:1 teh"]);
});

test("a named file that the settings ignore is no error, whatever it holds", async () => {
  const user = shell({ "old.md": Buffer.from([0xff, 0]), ".misprint.json": '{ "ignorePaths": ["old.md"] }' });
  const { status, stderr } = await user.run("check old.md");
  expect([status, stderr]).toEqual([0, expect.stringContaining('old.md: not checked: it matches "ignorePaths"')]);
});

test("reads standard input as Markdown, or as the file that it stands for", async () => {
  const user = shell({ "book/.misprint.json": '{ "words": ["recieve"] }' });
  const text = "We recieve `teh`. % seperate";
  expect(await user.found("-", text)).toEqual(["<stdin>:1 recieve", "<stdin>:1 seperate"]);
  expect(await user.found("- --stdin-filename book/a.tex", text)).toEqual(["book/a.tex:1 teh"]);
});

test("--no-suggestions never runs the corrector", async () => {
  const user = shell({ "a.md": "teh" });
  expect(JSON.parse((await user.run("check --format json --no-suggestions")).stdout)[0].suggestions).toEqual([]);
  expect(user.asked("suggest")).toEqual([]);
});

test("a second run asks no model, unless --no-cache says so", async () => {
  const user = shell({ "a.md": "teh" });
  const runs = () => [user.asked("detect"), user.asked("suggest")].flat().filter((text) => text === "teh").length;
  await user.run("check --no-cache");
  expect([runs(), readdirSync(user.home)]).toEqual([2, ["calls"]]);
  expect(await user.run("check")).toEqual(await user.run("check"));
  expect(runs()).toBe(4);
  await user.run("check --no-cache");
  expect(runs()).toBe(6);
});

test.each([
  ["teh", "--fail-on low", 1, 1],
  ["wrold", "--fail-on low", 1, 0],
  ["wrold", "--fail-on normal", 1, 1],
  ["teh", "--fail-on never", 1, 0],
  ["the affect of it", "--fail-on normal", 0, 0],
  ["the affect of it", "--fail-on normal --sensitivity high", 1, 0],
  ["the affect of it", "--sensitivity high", 1, 1],
  ["the affect of it", "--fail-on high", 1, 1],
  ["the affect of it", "--fail-on high --sensitivity low", 0, 0],
])("%j with %s shows %i and exits with %i", async (text, flags, shown, status) => {
  const result = await shell({ "a.md": text }).run(`check --format json ${flags}`);
  expect([JSON.parse(result.stdout).length, result.status]).toEqual([shown, status]);
});

test("a baseline hides old findings through edits elsewhere, and shows new ones", async () => {
  const user = shell({ "a.md": "We recieve it.\n" });
  expect(await user.run("check --write-baseline")).toEqual({
    status: 0,
    stdout: "",
    stderr: "Added 1 finding to .misprint-ignore.\n",
  });
  writeFiles(user.folder, { "a.md": "They recieve more.\n\nWe recieve it.\n" });
  expect(await user.found()).toEqual(["a.md:1 recieve"]);
});

test("a wrong setting is named, and checking goes on", async () => {
  const { status, stderr } = await shell({ "a.md": "teh", ".misprint.json": '{ "dialect": "x" }' }).run("check");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/\.misprint\.json: "dialect" must be/)]);
});

describe("odd input", () => {
  test("bad files are named with their cause, and the others are checked", async () => {
    const user = shell({
      "binary.md": Buffer.from([1, 0, 2]),
      "good.md": "teh",
      "huge.md": "",
      "latin.md": Buffer.from("café", "latin1"),
      "long.md": `teh\n\n${"word ".repeat(200_000)}`,
    });
    truncateSync(user.path("huge.md"), 100e6);
    execFileSync("mkfifo", [user.path("pipe.md")]);
    symlinkSync(".", user.path("around"));
    symlinkSync("loop.md", user.path("loop.md"));
    const { status, stdout, stderr } = await user.run("check . pipe.md loop.md --fail-on never");
    expect([status, stdout.match(/^\w+\.md/gm)]).toEqual([2, ["good.md", "long.md"]]);
    expect(stderr.split("\n")).toEqual([
      "misprint: loop.md: a loop of symbolic links",
      expect.stringMatching(/^misprint: binary.md: .*binary data/),
      expect.stringMatching(/^misprint: huge.md: .*limit of 10 MB/),
      expect.stringMatching(/^misprint: latin.md: not valid UTF-8/),
      expect.stringMatching(/^misprint: long.md:3: .*limit of 20,000 characters/),
      "misprint: pipe.md: not a regular file",
      "Checked 2 files: 2 findings.",
      "",
    ]);
  });

  test.each([
    ["open braces", "a.tex", "{".repeat(200_000)],
    ["unbalanced dollars", "a.tex", "$ a\n\n".repeat(20_000)],
    ["a macro that refers to itself", "a.tex", "\\def\\a{\\a\\a}\\newcommand{\\b}[1]{\\b{#1#1}}\\a \\b{x}"],
    ["an input of a pipe and a device", "a.tex", "\\input{pipe}\\input{/dev/zero}"],
    ["deep emphasis", "a.md", `${"*a ".repeat(20_000)}b${" a*".repeat(20_000)}`],
    ["deep quotes", "a.md", `${">".repeat(100_000)} a`],
    ["deep brackets", "a.md", "[".repeat(200_000)],
    ["a word of 1 MB", "a.md", "a".repeat(1e6)],
  ])("%s: findings or a refusal, in short lines", async (_, name, odd) => {
    const user = shell({ [name]: `We recieve it.\n\n${odd}\n` });
    execFileSync("mkfifo", [user.path("pipe.tex")]);
    const { status, stdout, stderr } = await user.run("check");
    expect(stdout).toContain('"recieve" looks misspelled');
    expect(stderr).toMatch(status === 1 ? /^Checked 1 file/ : /^misprint: a\.\w+:\d+: .*limit/);
    expect(Math.max(...(stdout + stderr).split("\n").map((line) => line.length))).toBeLessThan(200);
  });

  test("standard input past the limit is refused before it ends", async () => {
    const { child, ended } = shell().start("check -");
    child.stdin.write("a\n".repeat(6e6));
    expect(await ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/^misprint: <stdin>: .*10 MB.*\n$/) });
  });

  test("control characters in names and text never reach the terminal", async () => {
    const user = shell({ "\x1b[2J\n.md": "\x1b]0;title\x07 teh \x9b", "\x1b[H.md": Buffer.from([0]) });
    mkdirSync(user.path("\x1b"));
    for (const command of ["check", "fix"]) {
      const { stdout, stderr } = await user.run(command);
      expect(stdout).toContain("\uFFFD[2J\uFFFD.md:1:");
      expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    }
  });

  test.each([
    ["check", 1],
    ["correct", 0],
  ])("%s is quiet when its reader leaves", async (command, status) => {
    const { child, ended } = shell({ "a.md": "teh" }).start(command);
    child.stdout.destroy();
    child.stdin.write("teh\n");
    expect(await ended).toMatchObject({ status, stderr: expect.stringMatching(/^(Checked.*\n)?$/) });
  });
});
