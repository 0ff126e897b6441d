import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files.mjs";

// A global install from git runs this script without first installing the tools that it needs.
if (!existsSync(join(root, "node_modules/esbuild"))) {
  const install = ["ci", "--global=false", "--prefix", root, "--include=dev", "--ignore-scripts"];
  execFileSync(process.execPath, [process.env.npm_execpath, ...install], { cwd: root, stdio: ["ignore", 2, 2] });
}
await import("./build.mjs");
