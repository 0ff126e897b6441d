// The npm packages of a release. All of Misprint in one would pass the registry's limit, and hold five runtimes.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { binaryFolder, copyBinaries, runtimePackage, targets } from "./binaries.mjs";
import { root, scratchFolder } from "./files.mjs";

/** In bytes. The registry refuses a package of about 200 MB. */
const LARGEST_PACKAGE = 180e6;
const JUDGE = { name: "@misprint/judge", folder: "models/judge" };

const own = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const fieldsOf = (names) => Object.fromEntries(names.map((name) => [name, own[name]]));
const common = fieldsOf(["version", "repository", "homepage", "bugs"]);

/** Each package's manifest, and the files that it takes from the checkout: by their path there, their path in it. */
export function npmPackages() {
  const runtimes = targets.map((target) => {
    const [os, cpu] = target.split("-");
    const description = `ONNX Runtime for Misprint on ${target}.`;
    const license = "SEE LICENSE IN THIRD-PARTY-NOTICES.md";
    return {
      manifest: { name: runtimePackage(target), ...common, description, license, os: [os], cpu: [cpu] },
      files: { [binaryFolder(target)]: ".", ...inPlace(["licenses/onnxruntime", "THIRD-PARTY-NOTICES.md"]) },
    };
  });
  const judge = {
    manifest: {
      name: JUDGE.name,
      ...common,
      description: "SmolLM2-135M in 8 bits, for Misprint.",
      license: "Apache-2.0",
    },
    files: { [JUDGE.folder]: ".", "licenses/smollm2.txt": "LICENSE" },
  };
  const exactly = (packages) => Object.fromEntries(packages.map(({ manifest }) => [manifest.name, own.version]));
  const shipped = readFileSync(join(root, ".npmignore"), "utf8").match(/(?<=^!\/).+/gm);
  const main = {
    manifest: {
      ...fieldsOf(["name", "description", "keywords", "license", "os", "cpu", "bin"]),
      ...common,
      engines: { node: own.engines.node },
      dependencies: exactly([judge]),
      // npm passes over an optional package that is for another system.
      optionalDependencies: exactly(runtimes),
    },
    files: inPlace([...shipped.filter((path) => path !== "bin/"), ".npmignore", "README.md", "LICENSE"]),
  };
  return [...runtimes, judge, main];
}

/** Writes the packages' tarballs into a folder. */
export function packForNpm(folder) {
  for (const target of targets) copyBinaries(target);
  const apart = [join(root, JUDGE.folder), join(root, "models", "training")];
  for (const { manifest, files } of npmPackages()) {
    const stage = scratchFolder();
    for (const [from, to] of Object.entries(files)) {
      const filter = (path) => from === JUDGE.folder || !apart.includes(path);
      cpSync(join(root, from), join(stage, to), { recursive: true, filter });
    }
    writeFileSync(join(stage, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    const pack = [process.env.npm_execpath, "pack", "--json", "--pack-destination", folder];
    const [{ filename, size }] = JSON.parse(execFileSync(process.execPath, pack, { cwd: stage }));
    console.log(`${filename}: ${Math.ceil(size / 1e6)} MB`);
    if (size >= LARGEST_PACKAGE) throw new Error(`${filename} is not under ${LARGEST_PACKAGE / 1e6} MB`);
  }
}

function inPlace(paths) {
  return Object.fromEntries(paths.map((path) => [path, path]));
}
