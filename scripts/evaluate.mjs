// Usage: node scripts/evaluate.mjs evaluate|compare ARGUMENTS
// Node 20 runs no TypeScript, so this bundles that program of evaluation/ in memory first.
import { buildSync } from "esbuild";
import { root } from "./files.mjs";

const [program, ...args] = process.argv.slice(2);
const { outputFiles } = buildSync({
  absWorkingDir: root,
  entryPoints: [`evaluation/${program}.ts`],
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
});
const { main } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
try {
  // npm runs scripts in the package's folder, but paths are the user's.
  process.chdir(process.env.INIT_CWD ?? ".");
  main(root, args);
} catch (error) {
  console.error(`${program}: ${error.message}`);
  process.exitCode = 2;
}
