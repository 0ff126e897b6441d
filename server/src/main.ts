import { join } from "node:path";
import { version } from "../../package.json";
import { runCommandLine } from "./cli/program";

const installation = { version, shippedModels: join(__dirname, "..", "models") };

// Each front end is loaded only when it runs, since start-up is most of the time that a small file takes.
void runCommandLine(installation, async (flags) => {
  const { startServer } = await import("./lsp/server");
  startServer({ ...installation, flags });
});
