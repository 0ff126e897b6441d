import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeFiles } from "../support/folder";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();
const latin1 = (text: string) => Buffer.from(text, "latin1");
const LATIN1 = { ".misprint.json": '{ "encoding": "latin1" }' };

test("the refusal of a file that is not UTF-8 names the setting, and advises no conversion", async () => {
  const { status, stderr } = await shell({ "a.tex": latin1("café") }).run("check");
  expect([status, stderr]).toEqual([
    2,
    'misprint: a.tex: not valid UTF-8; name its encoding with the setting "encoding", as in --encoding latin1\n',
  ]);
});

test("the setting or the flag says how files and standard input are read", async () => {
  const text = latin1("The café is teh best.\n");
  expect((await shell({ ...LATIN1, "a.md": text }).run("check")).stdout).toContain("1 | The café is teh best.");
  expect((await shell().run("check --encoding ISO-8859-1 -", text)).stdout).toContain("<stdin>:1:13:");
});

test.each(["klingon", "hex"])("%s is no encoding", async (name) => {
  const user = shell({ ".misprint.json": JSON.stringify({ encoding: name }), "a.md": "It is teh end" });
  for (const args of ["fix", `check --encoding ${name}`]) {
    expect(await user.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("name of an encoding") });
  }
});

test.each([
  ["latin1", (text: string) => latin1(`${text}\r\n\r\n% \x81\x92\xA0ÿ`)],
  ["windows-1252", (text: string) => latin1(`${text}\r\n\r\n% \x81\x92\x80`)],
  ["utf-16le", (text: string) => Buffer.from(`\uFEFF${text}\n% 😀`, "utf16le")],
])("fix changes only the bytes of the word in %s", async (encoding, saved) => {
  const user = shell({ "a.tex": saved("The café is in teh town.") });
  expect((await user.run(`fix --encoding ${encoding}`)).status).toBe(0);
  expect(readFileSync(user.path("a.tex"))).toEqual(saved("The café is in the town."));
});

test("a file whose bytes would not come back is left", async () => {
  // Shift JIS has two ways to write "≒", and this is the one that is only read.
  const bytes = latin1("It is teh end.\n\n\x87\x90\n");
  const user = shell({ "a.md": bytes });
  const { status, stderr } = await user.run("fix --encoding shift_jis");
  expect([status, stderr]).toEqual([2, expect.stringContaining("would change bytes that no fix touches")]);
  expect(readFileSync(user.path("a.md"))).toEqual(bytes);
});

test("a fix that the encoding cannot hold is left, and the others are made", async () => {
  const user = shell({ ...LATIN1, "a.md": latin1("teh café, wrold\n") });
  const { status, stderr } = await user.run("fix --interactive", "e\nit’s\ne\nmêlée\n");
  expect([status, stderr]).toEqual([1, expect.stringContaining('the encoding latin1 has no "’"')]);
  expect(readFileSync(user.path("a.md"))).toEqual(latin1("teh café, mêlée\n"));
});

test("--diff prints a patch in the file's own bytes", async () => {
  const user = shell({ ...LATIN1, "é.md": latin1("Olé\n\nThe café is in teh town.\n") });
  user.launcher = ["sh", "-c", '"$@" | git apply', "sh"];
  await user.run("fix --diff");
  expect(readFileSync(user.path("é.md"))).toEqual(latin1("Olé\n\nThe café is in the town.\n"));
});

test("--changed reads the earlier version in the same encoding", async () => {
  const user = shell({ ...LATIN1, "a.md": latin1("The café is teh best.\n") });
  for (const command of ["init", "add .", "commit -m first"]) user.git(command);
  writeFiles(user.folder, { "a.md": latin1("The café is teh best.\n\nWe recieve it.\n") });
  expect(await user.found("--changed HEAD")).toEqual(["a.md:3 recieve"]);
});

test("the project's terms and a document's macros are read in it too", async () => {
  const uses = ["We use the Zorbé tool.", "It is in Zorbé now.", "With Zorbé we can.", "A Zorbé of the day."];
  const user = shell({
    ...LATIN1,
    ...Object.fromEntries(uses.map((text, at) => [`${at}.md`, latin1(text)])),
    "a.md": latin1("The Zorbé is here, and the Qxé too."),
    "b.tex": latin1("\\input{défs}\nIt is \\code{teh} and the wrold."),
    "défs.tex": latin1("\\newcommand{\\code}[1]{\\texttt{#1}}"),
  });
  expect(await user.found("a.md b.tex")).toEqual(["a.md:1 Qxé", "b.tex:2 wrold"]);
});

test("a filter reads and writes the encoding of its flag", async () => {
  const user = shell();
  user.launcher = ["sh", "-c", '"$@" > out', "sh"];
  await user.run("correct --encoding latin1", latin1("teh café\n"));
  expect(readFileSync(user.path("out"))).toEqual(latin1("the café\n"));
});
