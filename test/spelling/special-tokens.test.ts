import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Tokens } from "../../server/src/spelling/encoder/tokens";

test("a tokenizer without one of the special tokens is refused", () => {
  const folder = mkdtempSync(join(tmpdir(), "misprint-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "tokenizer.json");
  writeFileSync(path, readFileSync("models/tokenizer.json", "utf8").replaceAll("<mask>", "<hide>"));
  expect(() => new Tokens(path)).toThrow("has no <mask> token");
  expect(new Tokens("models/tokenizer.json").start).toBe(0);
});
