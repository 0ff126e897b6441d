#!/usr/bin/env node
// Stands in for VS Code's executable, for runTests of @vscode/test-electron.
import { parseArgs } from "node:util";
import { withWorkbench } from "./code-server.mjs";

const { values, positionals } = parseArgs({ strict: false });
const profile = ["user-data-dir", "extensions-dir"].map((name) => `--${name}=${values[name]}`);

process.exitCode = await withWorkbench([...profile, "--disable-workspace-trust"], async (page, host) => {
  let finish;
  const finished = new Promise((resolve) => {
    finish = resolve;
  });
  await page.exposeFunction("codeAutomationLog", (type, parts) => {
    // The workbench's own chatter comes this way too.
    if (type === "error" || /^(ok|FAILED): /.test(parts[0])) console.log(...parts);
  });
  await page.exposeFunction("codeAutomationExit", finish);
  page.on("crash", () => finish(1));
  const payload = ["extensionDevelopmentPath", "extensionTestsPath"].map((name) => [
    name,
    `vscode-remote://${host}${values[name]}`,
  ]);
  await page.goto(
    `http://${host}/?${new URLSearchParams({ folder: positionals[0], payload: JSON.stringify(payload) })}`,
  );
  const deadline = setTimeout(() => {
    console.error("The tests did not end within 20 minutes.");
    finish(1);
  }, 20 * 60_000);
  return finished.finally(() => clearTimeout(deadline));
});
