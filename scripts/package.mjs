// Usage: npm run package -- [--target PLATFORM]... [--out FOLDER]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { copyBinaries, hostTarget, ignoreRulesFor } from "./binaries.mjs";
import { root } from "./files.mjs";

async function packageFor(target, folder) {
  copyBinaries(target);
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(tmpdir(), "misprint-package-"));
  try {
    const ignoreFile = join(scratch, ".vscodeignore");
    writeFileSync(ignoreFile, ignoreRulesFor(target));
    await createVSIX({
      cwd: root,
      target,
      ignoreFile,
      packagePath: join(folder, `misprint-${target}.vsix`),
      readmePath: "client/README.md",
      dependencies: false,
      allowMissingRepository: true,
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

try {
  const { values } = parseArgs({
    options: {
      target: { type: "string", multiple: true, default: [hostTarget] },
      out: { type: "string", default: root },
    },
  });
  for (const target of values.target) await packageFor(target, resolve(values.out));
} catch (error) {
  console.error(`package: ${error.message}`);
  process.exitCode = 1;
}
