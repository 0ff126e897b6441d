import { ModelError } from "../spelling/model-error";
import { reasonOf } from "./failures";
import type { ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";
import { inTrial } from "./trial";

/** What onnxruntime-node is built with, likeliest to be fastest first. */
const BY_PLATFORM: Readonly<Record<string, readonly Provider[]>> = {
  "linux-x64": ["cuda", "webgpu"],
  "darwin-arm64": ["webgpu", "coreml"],
  "win32-x64": ["dml", "webgpu"],
  "win32-arm64": ["dml", "webgpu"],
};
export const GPU_PROVIDERS = BY_PLATFORM[`${process.platform}-${process.arch}`] ?? [];

/** The first GPU provider that runs the detector at all. */
export async function workingGpu(options: ProcessOptions, signal: AbortSignal): Promise<Provider> {
  let reason = `ONNX Runtime supports none on ${process.platform}-${process.arch}`;
  for (const provider of GPU_PROVIDERS) {
    try {
      return await inTrial(options, provider, signal, async () => provider);
    } catch (error) {
      reason = `${provider}: ${reasonOf(error)}`;
    }
  }
  // A damaged model is not the GPU's fault.
  await inTrial(options, "cpu", signal, async () => {});
  throw new ModelError(`No usable GPU was found; set the device to "auto" or "cpu" (${reason})`);
}
