// Usage: npm run package -- [--target PLATFORM]... [--out FOLDER]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { copyBinaries, hostTarget } from "./binaries.mjs";
import { root } from "./files.mjs";
import { getJudge } from "./judge.mjs";
import { packageVsix } from "./vsix.mjs";

try {
  const { values } = parseArgs({
    options: {
      target: { type: "string", multiple: true, default: [hostTarget] },
      out: { type: "string", default: root },
    },
  });
  // A platform that has no binary is refused before anything is downloaded.
  for (const target of values.target) copyBinaries(target);
  await getJudge({ required: true });
  for (const target of values.target) await packageVsix(target, resolve(values.out));
} catch (error) {
  console.error(`package: ${error.message}`);
  process.exitCode = 1;
}
