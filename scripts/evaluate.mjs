// Usage: node scripts/evaluate.mjs evaluate|compare|features ARGUMENTS
// Node 20 runs no TypeScript, so this bundles that program of evaluation/ first.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { root, writeIfChanged } from "./files.mjs";

const [program, ...args] = process.argv.slice(2);
const { outputFiles } = buildSync({
  absWorkingDir: root,
  entryPoints: [`evaluation/${program}.ts`],
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  write: false,
});
// From there, the bundle finds the libraries that it imports.
const bundle = join(root, "node_modules", ".cache", "misprint", `${program}.mjs`);
writeIfChanged(bundle, outputFiles[0].contents, 0o644);
const { main } = await import(pathToFileURL(bundle));
try {
  // npm runs scripts in the package's folder, but paths are the user's.
  process.chdir(process.env.INIT_CWD ?? ".");
  await main(root, args);
} catch (error) {
  console.error(`${program}: ${error.message}`);
  process.exitCode = 2;
}
