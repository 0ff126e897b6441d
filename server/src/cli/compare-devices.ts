import { cpus } from "node:os";
import type { DeviceResult } from "../runtime/comparison";
import { processCount } from "../runtime/cores";
import type { CommandContext } from "./context";
import { plural, print, printable, showProgress } from "./terminal";

/** Prints what device "auto" goes by, in a form that can be pasted into a report. */
export async function printDeviceComparison({ version, speller }: CommandContext): Promise<void> {
  showProgress("Timing each device, which can take a minute");
  const { results, failures, best } = await speller.compareDevices();
  const lines = [
    `misprint ${version} (Node ${process.versions.node}, ${process.platform}-${process.arch})`,
    `processor: ${cpus()[0]?.model.trim() ?? "unknown"}, ${plural(processCount(), "core")} in use`,
    ...results.map((result) => `${result.provider}: ${describe(result)}`),
    ...failures.map(({ provider, reason }) => `${provider}: does not run: ${reason}`),
    `auto takes: ${best}`,
  ];
  await print(lines.map((line) => `${printable(line)}\n`).join(""));
}

function describe({ provider, edit, bulk, agrees, difference }: DeviceResult): string {
  const large = bulk === undefined ? "too slow to try a large check" : `a large check ${Math.round(bulk)} ms`;
  const times = `an edit ${Math.round(edit)} ms, ${large}`;
  if (provider === "cpu") return times;
  const findings = agrees ? "the CPU's sure findings" : "other sure findings than the CPU's";
  return `${times}; ${findings}, confidences within ${difference.toFixed(3)}`;
}
