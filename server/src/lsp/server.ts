import { userCacheFolder } from "../project/disk/files";
import type { Settings } from "../project/settings/schema";
import { ModelHost } from "./engine/model-host";

interface ServerOptions {
  readonly version: string;
  /** The folder of the models that come with the package. */
  readonly shippedModels: string;
  /** Settings from the command line, which win over the editor's. Model folders are absolute. */
  readonly flags: Partial<Pick<Settings, "sensitivity" | "device" | "models">>;
}

/** Serves on standard input and output, and ends the process when the editor says so or is gone. */
export async function startServer({ version, shippedModels, flags }: ServerOptions): Promise<void> {
  const cacheFolder = userCacheFolder();
  const host = new ModelHost(shippedModels, cacheFolder);
  try {
    // The detector loads while the rest of the server does, and while the editor is asked for its settings.
    host.load({ device: flags.device ?? "auto", models: flags.models ?? [] });
  } catch {
    // The first check will meet the same error, and by then there is an editor to tell.
  }
  const { createConnection } = await import("vscode-languageserver/node");
  const { listen } = await import("./listen");
  listen(createConnection(process.stdin, process.stdout), { version, flags, host, cacheFolder });
}
