// code-server is VS Code's real workbench and extension host, shown in a browser. CODE_SERVER names its conda prefix.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { chromium } from "playwright-core";

// Its wrapper script would take the first Node on the PATH, and under Node 20 no extension activates.
const node = join(process.env.CODE_SERVER, "bin/node");
const entry = join(process.env.CODE_SERVER, "share/code-server/out/node/entry.js");
const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };

export function installExtension(vsix, profileArguments) {
  execFileSync(node, [entry, ...profileArguments, "--install-extension", vsix], { env, stdio: "inherit" });
}

function hostOf(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      log += chunk;
      const host = log.match(/listening on http:\/\/(127\.0\.0\.1:\d+)/)?.[1];
      if (host) resolve(host);
    });
    server.on("exit", () => reject(new Error(`code-server ended:\n${log}`)));
  });
}

/** Gives `use` a blank page and the host that serves the workbench, and ends both afterwards. */
export async function withWorkbench(serverArguments, use) {
  const local = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"];
  const server = spawn(node, [entry, ...local, ...serverArguments], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  let browser;
  try {
    const host = await hostOf(server);
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({ viewport: { width: 900, height: 460 }, deviceScaleFactor: 2 });
    page.setDefaultTimeout(180_000);
    return await use(page, host);
  } finally {
    await browser?.close();
    server.kill();
    await ended;
  }
}
