// Packages the extension, installs it in a new profile, and tests it there as a writer would have it.
// Usage: npm run test:vscode -- [--screenshot FILE]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runTests, runVSCodeCommand } from "@vscode/test-electron";
import { build } from "esbuild";
import { hostTarget } from "../../../scripts/binaries.mjs";
import { root } from "../../../scripts/files.mjs";

const here = join(root, "test/client/vscode");
const { screenshot } = parseArgs({ options: { screenshot: { type: "string" } } }).values;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "misprint-")));
const vsix = join(scratch, `misprint-${hostTarget}.vsix`);
const profile = (name) => [`--user-data-dir=${join(scratch, name)}`, `--extensions-dir=${join(scratch, "extensions")}`];

// The contributor's own word list and cache stay out of it.
process.env.XDG_CONFIG_HOME = join(scratch, "config");
process.env.XDG_CACHE_HOME = join(scratch, "cache");

/** VS Code runs tests on behalf of an extension under development: an empty one, as ours is installed. */
async function buildSuite() {
  const folder = join(scratch, "suite");
  const outfile = join(folder, "suite.js");
  await build({ entryPoints: [join(here, "suite.ts")], outfile, bundle: true, platform: "node", external: ["vscode"] });
  const manifest = { name: "suite", publisher: "misprint", version: "0.0.0", engines: { vscode: "^1.91.0" } };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, main: "suite.js" }));
  return { extensionDevelopmentPath: folder, extensionTestsPath: outfile };
}

try {
  execFileSync(process.execPath, [join(root, "scripts/package.mjs"), "--out", scratch], { stdio: "inherit" });
  const workspace = join(scratch, "workspace");
  mkdirSync(workspace);
  const options = { ...(await buildSuite()), launchArgs: [workspace, ...profile("trusted")] };

  if (process.env.CODE_SERVER) {
    const { installExtension } = await import("./code-server.mjs");
    const { testOnScreen } = await import("./on-screen.mjs");
    installExtension(vsix, profile("trusted"));
    await runTests({ ...options, vscodeExecutablePath: join(here, "code-server-as-vscode.mjs") });
    await testOnScreen({
      folder: join(scratch, "thesis"),
      userData: join(scratch, "untrusted"),
      profile: profile("untrusted"),
      screenshot,
    });
  } else {
    await runVSCodeCommand([...profile("trusted"), "--install-extension", vsix]);
    await runTests(options);
  }
} finally {
  for (const path of readdirSync(scratch, { recursive: true })) {
    if (path.endsWith("Misprint.log")) console.log(`\n${path}:\n${readFileSync(join(scratch, path), "utf8")}`);
  }
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
