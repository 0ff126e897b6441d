import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { makeFolder, writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test("applies the confident fixes, and lists the rest where they now stand", async () => {
  const user = shell({ "a.md": 'Most ofthe wrold is in the the `teh`.\n\nHe wrote "teh".\n' });
  const { status, stdout, stderr } = await user.run("fix");
  expect(user.read("a.md")).toBe('Most of the wrold is in the `teh`.\n\nHe wrote "teh".\n');
  expect(stdout.match(/^a\.md.*/gm)).toEqual([
    'a.md:1:6: fixed: "ofthe" -> "of the"',
    'a.md:1:24: fixed: "the the" -> "the"',
    'a.md:1:13: warning: "wrold" looks misspelled (not sure) [nonword]',
    'a.md:3:11: warning: "teh" looks misspelled [nonword]',
  ]);
  expect([status, stderr]).toEqual([1, "Checked 1 file: fixed 2 findings, 2 left.\n"]);
});

test("exits with 0 when nothing is left, and does not touch clean files", async () => {
  const user = shell({ "a.md": "It is teh end", "clean.md": "Fine." });
  const { ino, mtimeMs } = statSync(user.path("clean.md"));
  expect((await user.run("fix")).status).toBe(0);
  expect(statSync(user.path("clean.md"))).toMatchObject({ ino, mtimeMs });
});

test("replaces a file in one step, and keeps its mode, byte order mark, line endings and accents", async () => {
  const text = "\uFEFFTeh cafe\u0301\r\nis seperate.\n\rNo newline";
  const user = shell({ "a.md": text });
  chmodSync(user.path("a.md"), 0o764);
  const { ino } = statSync(user.path("a.md"));
  await user.run("fix");
  expect(user.read("a.md")).toBe(text.replace("Teh", "The").replace("seperate", "separate"));
  expect(statSync(user.path("a.md")).mode & 0o777).toBe(0o764);
  expect(statSync(user.path("a.md")).ino).not.toBe(ino);
  expect(readdirSync(user.folder)).toEqual(["a.md"]);
});

test("keeps symbolic and hard links", async () => {
  const user = shell({
    "real.md": "It is teh end",
    "grows.md": "é is it ofthe day",
    "shrinks.md": "é is in the the day",
  });
  symlinkSync("real.md", user.path("link.md"));
  for (const name of ["grows", "shrinks"]) linkSync(user.path(`${name}.md`), user.path(`${name}-twin.md`));
  await user.run("fix link.md grows.md shrinks.md");
  expect(lstatSync(user.path("link.md")).isSymbolicLink()).toBe(true);
  const texts = ["real.md", "grows-twin.md", "shrinks-twin.md"].map((name) => user.read(name));
  expect(texts).toEqual(["It is the end", "é is it of the day", "é is in the day"]);
});

test("two hard links to one file are no conflict", async () => {
  const user = shell({ "a.md": "It is teh end" });
  linkSync(user.path("a.md"), user.path("b.md"));
  expect([(await user.run("fix")).status, user.read("b.md")]).toEqual([0, "It is the end"]);
});

test("a link in a folder never leads it out of the project", async () => {
  const outside = makeFolder({ "a.md": "It is teh end" });
  const user = shell();
  symlinkSync(join(outside, "a.md"), user.path("link.md"));
  symlinkSync(outside, user.path("folder"));
  await user.run("fix");
  expect(readFileSync(join(outside, "a.md"), "utf8")).toBe("It is teh end");
});

test("leaves files that are read-only or not UTF-8, and fixes the others", async () => {
  const latin = Buffer.from("teh café", "latin1");
  const user = shell({ "latin.md": latin, "locked.md": "It is teh end", "z.md": "It is teh end" });
  chmodSync(user.path("locked.md"), 0o444);
  const { status, stderr } = await user.run("fix");
  expect([readFileSync(user.path("latin.md")), user.read("locked.md"), user.read("z.md")]).toEqual([
    latin,
    "It is teh end",
    "It is the end",
  ]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/latin.md: not valid UTF-8.*\n.*locked.md: .*read-only/)]);
});

test("leaves a file that changed meanwhile", async () => {
  const user = shell({ "a.md": "It is teh end" });
  const { child, output, ended } = user.start("fix --interactive");
  await vi.waitFor(() => expect(output.stderr).toContain("quit"), 60_000);
  writeFiles(user.folder, { "a.md": "tea" });
  child.stdin.end("y\n");
  expect(await ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("a.md: not fixed: the file changed"),
  });
  expect(user.read("a.md")).toBe("tea");
});

test("--diff writes nothing, and prints a patch that git applies", async () => {
  const files = { "docs/é a.md": "\uFEFFOne\r\n\r\nIt is teh wrold\r\n", "b.tex": "It is teh end" };
  const user = shell(files);
  const { status, stdout, stderr } = await user.run("fix --diff");
  expect(Object.keys(files).map((name) => user.read(name))).toEqual(Object.values(files));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/"wrold"[\s\S]*would fix 2 findings, 1 left/)]);
  user.git("apply", stdout);
  expect(Object.keys(files).map((name) => user.read(name))).toEqual([
    "\uFEFFOne\r\n\r\nIt is the wrold\r\n",
    "It is the end",
  ]);
});

describe("--interactive", () => {
  test("asks about each finding, and again after an answer that it does not know", async () => {
    const user = shell({ "a.md": "teh wrold, seperate, recieve, definately\n" });
    const { status } = await user.run("fix --interactive", "n\n7\nwhat\n1\ny\ne\nget\n\n");
    expect([status, user.read("a.md")]).toEqual([1, "teh world, separate, get, definately\n"]);
  });

  test("ignores a finding, and adds a word once for all files", async () => {
    const user = shell({ "a.md": "We recieve a colr.\n", "b.md": "A colr or teh other.\n" });
    expect((await user.run("fix --interactive", "i\na\ny\n")).status).toBe(0);
    expect([user.read(".misprint-words"), user.read("b.md")]).toEqual(["colr\n", "A colr or the other.\n"]);
    expect(await user.found()).toEqual([]);
  });

  test.each(["y\nq\ny\n", "y\n"])("keeps what was chosen when the answers %j end it", async (answers) => {
    const user = shell({ "a.md": "teh seperate", "b.md": "teh" });
    await user.run("fix --interactive", answers);
    expect([user.read("a.md"), user.read("b.md")]).toEqual(["the seperate", "teh"]);
  });

  test("with --diff it writes no file at all", async () => {
    const user = shell({ "a.md": "wrold\n" });
    expect((await user.run("fix --interactive --diff", "a\ni\ny\n")).stdout).toContain("-wrold\n+world\n");
    expect([readdirSync(user.folder), user.read("a.md")]).toEqual([["a.md"], "wrold\n"]);
  });
});
