import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { makeFolder } from "../support/folder";
import { SHIPPED } from "../support/shipped";

const SCRIPT = fileURLToPath(new URL("../../scripts/evaluate.mjs", import.meta.url));

function compare(...args: string[]) {
  return spawnSync(process.execPath, [SCRIPT, "compare", ...args], { encoding: "utf8" });
}

function makeSet(typed: string, intended: string): string {
  return makeFolder({ "corrupt.txt": `${typed}\n`, "correct.txt": `${intended}\n` });
}

function whitespaceOnly(): string {
  const manifest = JSON.parse(readFileSync(join(SHIPPED, "manifest.json"), "utf8"));
  const { whitespace } = manifest.roles;
  const folder = makeFolder({ "manifest.json": JSON.stringify({ ...manifest, roles: { whitespace } }) });
  for (const name of whitespace.files) copyFileSync(join(SHIPPED, name), join(folder, name));
  return folder;
}

test("each folder is scored in its own roles, beside a look-up", () => {
  const spelling = makeSet("We recieve a letter form home.", "We receive a letter from home.");
  const spacing = makeSet("Most ofthe experi ment worked.", "Most of the experiment worked.");
  const { stdout, stderr } = compare(spelling, spacing, SHIPPED, whitespaceOnly());
  const rows = stdout.trim().split("\n").slice(2);
  const speed = expect.stringMatching(/^\d/);
  expect(stderr).toBe("");
  expect(rows.map((row) => row.split(/ *\| */).slice(1, -1))).toEqual([
    ["look-up, no fixes", "66.7", "", "0.1333", "", "", "", ""],
    [
      "`transformer-word`, `tr`, `screen`",
      "100.0",
      "100.0",
      "0.0000",
      "100.0",
      speed,
      speed,
      expect.stringMatching(/^\d\d\./),
    ],
    ["`tr`", "", "", "", "100.0", "", "", "0.9"],
  ]);
});

test("without a model folder, it says how it is used", () => {
  expect(compare("spelling", "spacing")).toMatchObject({ status: 2, stderr: expect.stringContaining("usage:") });
});
