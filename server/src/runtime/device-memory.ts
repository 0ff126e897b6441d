import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { GPU_PROVIDERS } from "./devices";
import type { Provider } from "./onnx";

const MEMORY_MS = 30 * 24 * 60 * 60 * 1000;

/** The outcome of the last trial of these models on this computer. Losing it costs only another trial. */
export class DeviceMemory {
  private readonly file: string;

  constructor(
    private readonly folder: string,
    fingerprint: string,
  ) {
    // The name has the host in it, because several computers may share a home folder.
    this.file = join(folder, `device-${encodeURIComponent(hostname())}-${fingerprint.slice(0, 16)}.json`);
  }

  recall(): Provider | undefined {
    try {
      const { provider, time } = JSON.parse(readFileSync(this.file, "utf8"));
      const known = provider === "cpu" || GPU_PROVIDERS.includes(provider);
      return known && Math.abs(Date.now() - time) < MEMORY_MS ? provider : undefined;
    } catch {
      return undefined;
    }
  }

  /** Without a provider, the next start compares the devices again. */
  remember(provider: Provider | undefined): void {
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(this.file, JSON.stringify({ provider, time: Date.now() }));
    } catch {
      // A read-only home folder must not stop checking.
    }
  }
}
