// Usage: npm run release -- [--out FOLDER]
// Builds all that a release holds: a VSIX for each platform, and the npm packages. It publishes nothing.
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { targets } from "./binaries.mjs";
import { root } from "./files.mjs";
import { getJudge } from "./judge.mjs";
import { packForNpm } from "./npm-packages.mjs";
import { packageVsix } from "./vsix.mjs";

try {
  const { values } = parseArgs({ options: { out: { type: "string", default: join(root, "release") } } });
  const folder = resolve(process.env.INIT_CWD ?? ".", values.out);
  mkdirSync(folder, { recursive: true });
  await getJudge({ required: true });
  packForNpm(folder);
  for (const target of targets) await packageVsix(target, folder);
} catch (error) {
  console.error(`release: ${error.message}`);
  process.exitCode = 1;
}
