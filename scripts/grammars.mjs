import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { copyIfChanged, root, writeIfChanged } from "./files.mjs";

/** From the folder of the bundles. */
export const grammarFolder = "grammars";

const dependency = (path) => join(root, "node_modules", path);

async function grammarFiles() {
  const entryPoints = [join(root, "server/src/prose/comments/grammars.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  const { GRAMMARS } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return Object.values(GRAMMARS).flatMap(({ file }) => (file ? `${file}.json` : []));
}

/** The package's notice has a section for each licence, which names its files. It lacks those of TextMate's bundles. */
function licensesOf(files) {
  const notices = [dependency("tm-grammars/NOTICE"), join(root, "licenses/textmate-bundles.txt")];
  const sections = notices.flatMap((path) => readFileSync(path, "utf8").split(/^={79,}\r?\n/m));
  const used = files.map((file) => {
    const section = sections.find((text) =>
      /^Files:(.*)/m
        .exec(text)?.[1]
        .split(/[,\s]+/)
        .includes(file),
    );
    if (!section) throw new Error(`the grammar ${file} is shipped but has no licence to pass on`);
    return section.trim();
  });
  const engine = readFileSync(dependency("vscode-oniguruma/NOTICES.txt"), "utf8");
  return [...new Set(used), engine].join(`\n\n${"=".repeat(79)}\n`);
}

/** The grammars that find comments and their regular expression engine, which the server loads on first use. */
export async function copyGrammars() {
  const files = await grammarFiles();
  const shipped = (name) => join(root, "dist", grammarFolder, name);
  for (const file of files) {
    const grammar = JSON.parse(readFileSync(dependency(`tm-grammars/grammars/${file}`), "utf8"));
    writeIfChanged(shipped(file), JSON.stringify(grammar));
  }
  copyIfChanged(dependency("vscode-oniguruma/release/onig.wasm"), shipped("onig.wasm"));
  writeIfChanged(shipped("licenses.txt"), licensesOf(files));
}
