import { expect, test } from "vitest";
import { GPU_PROVIDERS } from "../../server/src/runtime/devices";
import { computer } from "./scripted";

test("without a GPU, the CPU is timed and each provider's failure is given", async () => {
  expect(await computer().speller().compareDevices()).toMatchObject({
    results: [{ provider: "cpu", edit: 300 }],
    failures: GPU_PROVIDERS.map((provider) => ({ provider, reason: "no adapter" })),
    best: "cpu",
  });
});

test.runIf(GPU_PROVIDERS.includes("webgpu")).each([
  [{ milliseconds: 10 }, { edit: 10, bulk: 600, agrees: true, difference: 0 }, "webgpu"],
  [{ milliseconds: 10, blind: true }, { agrees: false, difference: 1 }, "cpu"],
  [{ milliseconds: 9000 }, { edit: 9000, bulk: undefined, agrees: true }, "cpu"],
])("the GPU %j is reported as %j", async (gpu, result, best) => {
  const comparison = await computer(gpu).speller().compareDevices();
  expect(comparison).toMatchObject({ results: [{ provider: "cpu" }, { provider: "webgpu", ...result }], best });
});

test.runIf(GPU_PROVIDERS.includes("webgpu"))("a fast GPU on which the judge does not run is not taken", async () => {
  const here = computer({ milliseconds: 10, failsToJudge: true });
  const { failures, best } = await here
    .speller({ models: { ...here.defaults.models, hasJudge: true } })
    .compareDevices();
  expect(failures).toContainEqual({ provider: "webgpu", reason: "The judge does not run" });
  expect(best).toBe("cpu");
});
