import { closeSync, cpSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { JUDGE_IS_MISSING } from "../../server/src/spelling/loading/judge-folder";
import { type Files, makeFolder } from "../support/folder";
import { ROOT, Shell } from "./misprint";

const shell = (files: Files = {}) => new Shell(join(ROOT, "dist/misprint.js"), files);

test("the examples' planted mistakes are found, and nothing else", async () => {
  const user = shell();
  cpSync(join(ROOT, "examples"), user.folder, { recursive: true });
  expect(await user.found()).toEqual([
    "guide.md:3 recieve",
    "guide.md:4 then",
    "guide.md:6 ofthe",
    "guide.md:6 the the",
    "paper.tex:8 exper iment",
    "paper.tex:8 seperate",
    "paper.tex:8 form",
    "paper.tex:9 anaylsis",
  ]);
});

test.each([
  ["detect", "0 1 0 0 1"],
  ["correct", "Most of the letters were received."],
  ["correct --beam 1", "Most of the letters were received."],
  ["repair", "Most of the letters were recieved."],
])("%s gives the answer in the manual", async (command, answer) => {
  expect((await shell().run(command, "Most ofthe letters were recieved.\n")).stdout).toBe(`${answer}\n`);
});

test("correct repairs a line that has no spaces, or too many", async () => {
  const input = "Thecommitteemetlastweekandagreedonanewplan.\nT h e c o m m i t t e e met last week.\n";
  expect((await shell().run("correct", input)).stdout).toBe(
    "The committee met last week and agreed on a new plan.\nThe committee met last week.\n",
  );
});

test("fix mends a plain misspelling and leaves code alone", async () => {
  const user = shell({ "a.md": "You will recieve a letter from `teh` office soon.\n" });
  expect((await user.run("fix")).status).toBe(0);
  expect(user.read("a.md")).toBe("You will receive a letter from `teh` office soon.\n");
});

test("a damaged model gets one line and status 2", async () => {
  const models = makeFolder();
  cpSync(join(ROOT, "models"), models, { recursive: true, filter: (path) => path !== join(ROOT, "models/training") });
  const file = openSync(join(models, "tokenizer.json"), "r+");
  writeSync(file, "damage", 1000);
  closeSync(file);
  const user = shell({ "a.md": "We recieve it." });
  for (const command of ["check", "info"]) {
    const { stderr, ...rest } = await user.run([command, "--models", models]);
    expect({ ...rest, stderr: stderr.replace(`misprint: ${JUDGE_IS_MISSING}\n`, "") }).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^misprint: .*tokenizer\.json is damaged.*\n$/),
    });
  }
});
