// Usage: node scripts/build.mjs [misprint] [child] [extension]
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { binaryLookup, copyBinaries, hostTarget } from "./binaries.mjs";
import { root, writeIfChanged } from "./files.mjs";
import { copyGrammars, grammarFolder } from "./grammars.mjs";
import { getJudge } from "./judge.mjs";
import { licensesOf } from "./licenses.mjs";

const bundles = {
  misprint: { entry: "server/src/main.ts", executable: true },
  child: { entry: "server/src/runtime/child.ts" },
  extension: { entry: "client/src/extension.ts" },
};

/** The disk cache's keys include it. The lock file stands for the libraries. */
function buildHash() {
  const sources = readdirSync(join(root, "server/src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const hash = createHash("sha256").update(readFileSync(join(root, "package-lock.json")));
  for (const name of sources.sort()) hash.update(readFileSync(join(root, "server/src", name)));
  return hash.digest("hex").slice(0, 16);
}

async function bundle(name) {
  const { entry, executable } = bundles[name];
  const outfile = join(root, "dist", `${name}.js`);
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    external: ["vscode", "*.node"],
    // Its default entry is a UMD module, whose require calls a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    plugins: [binaryLookup],
    define: { BUILD_HASH: JSON.stringify(buildHash()), GRAMMAR_FOLDER: JSON.stringify(grammarFolder) },
    banner: executable ? { js: "#!/usr/bin/env node" } : {},
    logOverride: { "empty-import-meta": "error" },
    logLevel: "warning",
    metafile: true,
    write: false,
  });
  writeIfChanged(outfile, outputFiles[0].contents, executable ? 0o755 : 0o644);
  writeIfChanged(join(root, "dist", `${name}.licenses.txt`), licensesOf(Object.keys(metafile.inputs)));
}

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(bundles);
  const unknown = names.find((name) => !Object.hasOwn(bundles, name));
  if (unknown) throw new Error(`there is no bundle "${unknown}"; choose from ${Object.keys(bundles).join(", ")}`);
  copyBinaries(hostTarget);
  await Promise.all([...names.map(bundle), copyGrammars()]);
  await getJudge();
} catch (error) {
  // esbuild has printed its own errors, with their source lines.
  if (!error.errors) console.error(`build: ${error.message}`);
  process.exitCode = 1;
}
