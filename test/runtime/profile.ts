import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, vi } from "vitest";
import { makeFolder } from "../support/folder";

const HEAVY = /MatMul|Gemm|Attention|Einsum|Norm|Softmax|Gelu|Erf|DequantizeLinear|Rotary/;

/** By ONNX Runtime's profile: the costly operators of the GPU graphs that `work` opens which did not run on WebGPU. */
export async function heavyNodesOffTheGpu(work: () => Promise<unknown>): Promise<string[]> {
  const folder = makeFolder();
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { InferenceSession } = await import("onnxruntime-node");
  const create = InferenceSession.create.bind(InferenceSession);
  const sessions = [];
  const spy = vi.spyOn(InferenceSession, "create").mockImplementation(async (path, options) => {
    if (!String(path).endsWith(".gpu.onnx")) return create(path, options);
    const profileFilePrefix = join(folder, basename(path));
    const session = await create(path, { ...options, enableProfiling: true, profileFilePrefix });
    sessions.push(session);
    return session;
  });
  await work().finally(() => spy.mockRestore());
  for (const session of sessions) {
    session.endProfiling();
    await session.release();
  }

  const events = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  const heavy = events.flatMap(({ args }) => (args?.provider && HEAVY.test(args.op_name) ? [args] : []));
  expect(heavy.length).toBeGreaterThan(20);
  return heavy.filter((node) => node.provider !== "WebGpuExecutionProvider").map((node) => node.op_name);
}
