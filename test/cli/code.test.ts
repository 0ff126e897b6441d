import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, withFakeModels } from "./misprint";

const shell = withFakeModels();
/** A baseline reads comments too, and the bundle around the fake models has no grammars beside it. */
const WITH_GRAMMARS = { NODE_PATH: join(ROOT, "node_modules") };
const FILES = {
  "a.py": "def recieve_all():\n    return recieve_all\n",
  "b.json": '{"recieve_all": "seperate"}',
  "seperate.png": Buffer.from([0, 1, 2]),
  "latin.c": Buffer.from("/* Zoë */ int definately;", "latin1"),
};

test("each name is one line with its count, and no model runs", async () => {
  const user = shell(FILES);
  const { stdout, status } = await user.run("check --code");
  expect(stdout.split("\n")).toEqual([
    'a.py:1:5: warning: "recieve" in "recieve_all" looks misspelled: receive (3 times in 2 files; also at a.py:2:12, b.json:1:3) [code]',
    'b.json:1:18: warning: "seperate" looks misspelled: separate [code]',
    'latin.c:1:15: warning: "definately" looks misspelled: definitely [code]',
    'seperate.png:1:1: warning: "seperate" in the name of the file "seperate.png" looks misspelled: separate [code]',
    "",
  ]);
  expect([status, user.asked("detect")]).toEqual([1, []]);
});

test.each(["json", "sarif", "github"])("%s has every place", async (format) => {
  const { stdout } = await shell(FILES).run(`check --code --format ${format}`);
  expect(stdout.match(/"(?:kind|ruleId)": ?"code"|misprint \(code\)/g)).toHaveLength(6);
});

test("a baseline holds for code and for names", async () => {
  const user = shell({ ...FILES, ".misprint.json": '{"code": true}' });
  user.env = WITH_GRAMMARS;
  await user.run("check --write-baseline");
  writeFileSync(user.path("a.py"), `seperate = 1\n${FILES["a.py"]}`);
  expect(await user.found()).toEqual(["a.py:1 seperate"]);
});

test("a baseline holds for a comment both as code and as prose", async () => {
  const user = shell({ "a.py": "x = 1  # We\n# recieve it.\ny = 2  # recieve\n", ".misprint.json": '{"code": true}' });
  user.env = WITH_GRAMMARS;
  await user.run("check --write-baseline");
  expect([await user.found(), await user.found("a.py")]).toEqual([[], []]);
});

test("--changed takes the changed lines and the new names", async () => {
  const user = shell({ ...FILES, "c.txt": "Some text." });
  for (const command of ["init -q", "add .", "commit -qm first", "mv c.txt recieve.txt"]) user.git(command);
  writeFileSync(user.path("a.py"), `${FILES["a.py"]}seperate = 1\n`);
  expect(await user.found("--code --changed HEAD")).toEqual(["a.py:3 seperate", "recieve.txt:1 recieve"]);
});

test("fix lists code and leaves it", async () => {
  const user = shell(FILES);
  const { stdout, status } = await user.run("fix --code");
  expect([status, stdout.includes("3 times"), user.read("a.py")]).toEqual([1, true, FILES["a.py"]]);
});

test("the setting is named to users of typos until they have decided on it", async () => {
  const hint = async (settings: string) =>
    (await shell({ "typos.toml": "", ".misprint.json": settings }).run("check")).stderr.includes("--code");
  expect([await hint("{}"), await hint('{"code": false}')]).toEqual([true, false]);
});
