import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { listFiles, PackageManager } from "@vscode/vsce";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { ignoreRulesFor } from "../../scripts/binaries.mjs";

test("a VSIX holds what the manifest names, the models and its own binary, but no sources or training", async () => {
  const { grammars, jsonValidation, languages } = manifest.contributes;
  const named = [manifest.main, manifest.icon, languages[0].configuration, ...grammars.map(({ path }) => path)];
  const shipped = [
    ...named,
    jsonValidation[0].url.replace("./", ""),
    "LICENSE",
    "THIRD-PARTY-NOTICES.md",
    "bin/napi-v6/win32/x64/onnxruntime.dll",
    "dist/child.js",
    "dist/child.licenses.txt",
    "dist/grammars/licenses.txt",
    "dist/grammars/onig.wasm",
    "dist/grammars/python.json",
    "docs/model-card.md",
    "models/manifest.json",
    "models/whitespace/weights.bin",
  ];
  const kept = [
    "bin/napi-v6/linux/x64/libonnxruntime.so.1",
    "bin/napi-v6/win32/arm64/onnxruntime.dll",
    "client/src/extension.ts",
    "models/training/pyproject.toml",
    "server/src/main.ts",
    "test/cases.test.ts",
  ];
  const cwd = mkdtempSync(join(tmpdir(), "misprint-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const path of [...shipped, ...kept]) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), "");
  }
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(cwd, ".vscodeignore"), ignoreRulesFor("win32-x64"));

  const files = await listFiles({ cwd, packageManager: PackageManager.None });
  expect(files.sort()).toEqual([...shipped, "package.json"].sort());
});

test("a platform without a binary is refused in one line", () => {
  const script = resolve("scripts/package.mjs");
  const { status, stderr } = spawnSync(process.execPath, [script, "--target", "darwin-x64"], { encoding: "utf8" });
  expect(stderr).toMatch(/^package: ONNX Runtime has no build for darwin-x64; Misprint runs on linux-x64, .*\n$/);
  expect(status).toBe(1);
});
