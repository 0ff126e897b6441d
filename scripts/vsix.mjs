import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { copyBinaries, ignoreRulesFor } from "./binaries.mjs";
import { root, scratchFolder } from "./files.mjs";

export async function packageVsix(target, folder) {
  copyBinaries(target);
  mkdirSync(folder, { recursive: true });
  const ignoreFile = join(scratchFolder(), ".vscodeignore");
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
}
