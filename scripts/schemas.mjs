// Brings package.json's settings and the schema of .misprint.json up to date with server/src/project/schema.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, writeIfChanged } from "./files.mjs";
import { configurationOf, projectSchemaOf } from "./settings.mjs";

const entryPoints = [join(root, "server/src/project/schema.ts")];
const { outputFiles } = await build({ entryPoints, bundle: true, platform: "node", format: "esm", write: false });
const { SETTINGS } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
manifest.contributes.configuration = configurationOf(SETTINGS);

const write = (path, value) => writeIfChanged(join(root, path), `${JSON.stringify(value, null, 2)}\n`);
write("package.json", manifest);
write("schemas/misprint.schema.json", projectSchemaOf(SETTINGS));
