import type { Status } from "../../server/src/lsp/protocol";
import { capitalised } from "../../server/src/text/casing";

export interface Situation extends Status {
  readonly server: "starting" | "running" | "stopped";
  /** Why the active file is not checked. */
  readonly skipped?: string;
  /** Why most of the active file is not checked. */
  readonly unread?: string;
}

export interface StatusLabel {
  readonly text: string;
  readonly detail: string;
  readonly broken?: boolean;
}

const GPU_NAMES: Record<string, string> = { webgpu: "WebGPU", cuda: "CUDA", dml: "DirectML", coreml: "Core ML" };

export function statusLabel({ server, problem, warning, skipped, unread, checking, device }: Situation): StatusLabel {
  if (server === "stopped") {
    return { text: "$(error) Misprint: stopped", detail: "The server has stopped. The log says why.", broken: true };
  }
  if (server === "starting") return { text: "$(loading~spin) Misprint", detail: "Starting" };
  if (problem) return { text: "$(error) Misprint: cannot check", detail: problem, broken: true };
  if (skipped) return { text: "$(circle-slash) Misprint: skipped", detail: capitalised(skipped) };
  if (unread) return { text: "$(warning) Misprint: mostly skipped", detail: capitalised(unread) };
  if (warning) return { text: "$(warning) Misprint: no judge", detail: warning };

  const icon = checking ? "$(loading~spin)" : "$(book)";
  const activity = checking ? "Checking spelling" : "Spelling is checked";
  if (!device) return { text: `${icon} Misprint`, detail: activity };
  if (device === "cpu") return { text: `${icon} Misprint: CPU`, detail: `${activity} on the CPU` };
  return { text: `${icon} Misprint: GPU`, detail: `${activity} on the GPU (${GPU_NAMES[device] ?? device})` };
}

/** A notification turns `[text](command:…)` into a link that runs the command, and messages quote a project's files. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
