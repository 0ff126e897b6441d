// Usage: node oracle/run.mjs PARSER FOLDER [--as-written] [--keep FOLDER]
// Node 20 runs no TypeScript, so this bundles the oracle, the parser, and the command line around the stand-in speller.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { root } from "../scripts/files.mjs";
import { copyGrammars, grammarFolder } from "../scripts/grammars.mjs";

const PARSERS = join(root, "oracle/parsers");

const standIn = {
  name: "stand-in",
  setup(bundler) {
    bundler.onResolve({ filter: /spelling\/(loading\/model-set|lexicon\/lexicon|create-speller)$/ }, () => ({
      path: join(root, "oracle/stand-in.ts"),
    }));
    // Every word is a finding here, so the limit on findings would keep `fix` from the end of a long file.
    bundler.onLoad({ filter: /check[\\/]limits\.ts$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\nLIMITS.findingsPerFile = Infinity;`,
      loader: "ts",
    }));
  },
};

async function bundleOracle(outdir) {
  await copyGrammars();
  cpSync(join(root, "dist", grammarFolder), join(outdir, grammarFolder), { recursive: true });
  await build({
    absWorkingDir: root,
    entryPoints: { oracle: "oracle/oracle.ts", misprint: "server/src/main.ts", child: "server/src/runtime/child.ts" },
    outdir,
    bundle: true,
    platform: "node",
    external: ["onnxruntime-node"],
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    define: { GRAMMAR_FOLDER: JSON.stringify(grammarFolder) },
    plugins: [standIn],
  });
  return (await import(pathToFileURL(join(outdir, "oracle.js")))).default;
}

/** The bundle lies in the parser's folder, so that it finds the packages that are installed there. */
async function bundleParser(home) {
  const outfile = join(home, "node_modules/.cache/parser.mjs");
  const entryPoints = [join(home, "parser.ts")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  return (await import(pathToFileURL(outfile))).default;
}

const scratch = mkdtempSync(join(tmpdir(), "misprint-oracle-"));
try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { "as-written": { type: "boolean" }, keep: { type: "string" } },
  });
  const [name, folder] = positionals;
  const names = readdirSync(PARSERS);
  if (positionals.length !== 2 || !names.includes(name))
    throw new Error(`usage: node oracle/run.mjs ${names.join("|")} FOLDER [--as-written] [--keep FOLDER]`);
  if (values.keep && existsSync(values.keep)) throw new Error(`${values.keep} exists already`);
  const home = join(PARSERS, name);
  const { runOracle } = await bundleOracle(scratch);
  const passed = await runOracle({
    parser: await bundleParser(home),
    home,
    project: resolve(folder),
    copies: resolve(values.keep ?? join(scratch, "copies")),
    program: join(scratch, "misprint.js"),
    asWritten: values["as-written"] ?? false,
  });
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  console.error(`oracle: ${error.message}`);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true });
}
