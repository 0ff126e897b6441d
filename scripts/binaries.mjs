import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { copyIfChanged, root } from "./files.mjs";

/** The platforms that ONNX Runtime is built for, named as VS Code and Node both name them. */
export const targets = ["linux-x64", "linux-arm64", "darwin-arm64", "win32-x64", "win32-arm64"];

export const hostTarget = `${process.platform}-${process.arch}`;

/** Where the bundled ONNX Runtime looks for its binary, from the package's root. */
export function binaryFolder(target) {
  return `bin/napi-v6/${target.replace("-", "/")}`;
}

/** The npm package that holds a platform's binary, in a release. */
export function runtimePackage(target) {
  return `@misprint/runtime-${target}`;
}

/** An esbuild plugin that makes ONNX Runtime look in that package where the installation has no `bin` folder. */
export const binaryLookup = {
  name: "binary-lookup",
  setup(bundler) {
    bundler.onLoad({ filter: /onnxruntime-node[\\/]dist[\\/]binding\.js$/ }, ({ path }) => {
      const [source, call] = [readFileSync(path, "utf8"), /require\((`\.\.\/bin\/.*?`)\)/];
      if (!call.test(source)) throw new Error("ONNX Runtime loads its binary in a new way");
      const inPackage = `"${runtimePackage("")}" + process.platform + "-" + process.arch + "/onnxruntime_binding.node"`;
      const place = `require("node:fs").existsSync(__dirname + "/../bin") ? $1 : ${inPackage}`;
      return { contents: source.replace(call, `require(String(${place}))`) };
    });
  },
};

// macOS has its 45 MB library under two names, and the binding loads the short one.
const unusedCopy = /\.\d+\.\d+\.\d+\.dylib$/;

export function copyBinaries(target) {
  if (!targets.includes(target)) {
    throw new Error(`ONNX Runtime has no build for ${target}; Misprint runs on ${targets.join(", ")}`);
  }
  const from = join(root, "node_modules/onnxruntime-node", binaryFolder(target));
  for (const name of readdirSync(from)) {
    if (!unusedCopy.test(name)) copyIfChanged(join(from, name), join(root, binaryFolder(target), name));
  }
}

/** `.vscodeignore`, for a VSIX with one platform's binary. */
export function ignoreRulesFor(target) {
  return readFileSync(join(root, ".vscodeignore"), "utf8").replace("!bin/**", `!${binaryFolder(target)}/*`);
}
