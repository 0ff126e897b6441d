// Node 20 runs no TypeScript, so this bundles evaluation/ in memory first.
import { buildSync } from "esbuild";
import { root } from "./files.mjs";

const { outputFiles } = buildSync({
  absWorkingDir: root,
  entryPoints: ["evaluation/evaluate.ts"],
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
});
const { evaluate } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
try {
  // npm runs scripts in the package's folder, but paths are the user's.
  process.chdir(process.env.INIT_CWD ?? ".");
  evaluate(root, process.argv.slice(2));
} catch (error) {
  console.error(`evaluate: ${error.message}`);
  process.exitCode = 2;
}
