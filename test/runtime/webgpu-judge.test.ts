// Needs a GPU, or the software driver that .ci/gpu installs.
import { describe, expect, test } from "vitest";
import { createRuntime } from "../../server/src/runtime/onnx";
import type { Judge } from "../../server/src/spelling/judge/judge";
import { Loader } from "../../server/src/spelling/loading/loader";
import { expectParity } from "../spelling/judge/parity";
import { models } from "../support/shipped";
import { heavyNodesOffTheGpu } from "./profile";

describe.runIf(process.env.MISPRINT_TEST_GPU)("the judge on WebGPU", { timeout: 1_200_000 }, () => {
  const load = async () => (await new Loader(models.roles, createRuntime("webgpu")).judge()) as Judge;

  test("computes what PyTorch does with the published weights", async () => {
    await expectParity(await load(), { worst: 0.8, typical: 0.25 });
  });

  test("keeps every heavy node on the device, and its largest activations within half precision", async () => {
    const work = async () => {
      const text = "the ".repeat(20);
      const [{ typed }] = await (await load()).score(text, [{ start: 60, end: 63, candidates: [] }]);
      expect(typed.words).toBeGreaterThan(-3);
    };
    expect(await heavyNodesOffTheGpu(work)).toEqual([]);
  });
});
