import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GRAMMARS } from "../../server/src/prose/comments/grammars";
import { ROOT, Shell } from "../cli/misprint";

test("the built command finds its grammars, also on Electron, and mends comments alone", async () => {
  const source = (word: string) => `package main\r\n\r\n// We ${word} many letters.\r\nvar seperate = "definately"\r\n`;
  const user = new Shell(join(ROOT, "dist/misprint.js"), { "a.go": source("recieve") });
  user.env = { NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, "test/lsp/as-electron.cjs"))}` };
  expect(await user.run("fix a.go")).toMatchObject({ status: 0 });
  expect(user.read("a.go")).toBe(source("receive"));
});

test("each grammar and their engine ship with a licence", () => {
  const licenses = readFileSync(join(ROOT, "dist/grammars/licenses.txt"), "utf8");
  for (const file of Object.values(GRAMMARS).flatMap((use) => use.file ?? []))
    expect(licenses).toContain(` ${file}.json`);
  expect(licenses).toContain("Oniguruma");
});
