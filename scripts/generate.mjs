// Brings the files that follow from the tables of settings and of formats up to date.
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root, writeIfChanged } from "./files.mjs";
import { generatedFiles } from "./generated.mjs";

const outfile = join(root, "node_modules/.cache/misprint-tables.cjs");
await build({
  stdin: {
    contents: 'export * from "./project/settings/schema"; export * from "./prose/formats";',
    resolveDir: join(root, "server/src"),
  },
  outfile,
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
});
const { SETTINGS, FORMATS } = createRequire(import.meta.url)(outfile);
for (const [path, text] of Object.entries(generatedFiles(SETTINGS, FORMATS))) writeIfChanged(join(root, path), text);
