import { readFileSync } from "node:fs";
import { vi } from "vitest";

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

/** A process that has ended counts as gone, even if nobody has reaped it. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
