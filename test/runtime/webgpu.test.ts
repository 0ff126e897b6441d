// Needs a GPU, or the software driver that .ci/gpu installs.
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DeviceMemory } from "../../server/src/runtime/device-memory";
import { ForkedSpeller } from "../../server/src/runtime/forked-speller";
import { createRuntime } from "../../server/src/runtime/onnx";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import type { Detection, Speller } from "../../server/src/spelling/speller";
import { makeFolder } from "../support/folder";
import { withMarks, withoutMarks } from "../support/marks";
import { heavyNodesOffTheGpu } from "./profile";

const ROOT = join(__dirname, "../..");
const PARAGRAPHS = [
  "We ⟦recieve⟧ many letters every week.",
  "The new engine is much faster ⟦then⟧ the old one.",
  "Most ⟦ofthe⟧ pages are still empty, so we repeated the ⟦exper iment⟧ three times.",
  "The ferry leaves at noon, and the crossing takes about two hours when the sea is calm.",
  "Yes.",
];

describe.runIf(process.env.MISPRINT_TEST_GPU)("on WebGPU", { timeout: 600_000 }, () => {
  const models = () => resolveModels([join(ROOT, "models")]);
  const forked = (device: "auto" | "gpu" | "cpu", cacheFolder?: string) => {
    const timing = { trialWhenQuiet: 1, hang: 300_000 };
    const speller = new ForkedSpeller({
      models: models(),
      device,
      cacheFolder,
      timing,
      entry: join(ROOT, "dist/child.js"),
    });
    onTestFinished(() => speller.close());
    return speller;
  };

  test("every heavy node of the detector stays on the device", async () => {
    const work = () => createSpeller(models(), createRuntime("webgpu")).detect(withoutMarks(PARAGRAPHS[0]));
    expect(await heavyNodesOffTheGpu(work)).toEqual([]);
  });

  test("findings and first suggestions are those of the CPU", async () => {
    const read = async (speller: Speller, text: string) => {
      const found = (await speller.detect(text)).filter(({ confidence }) => confidence >= models().thresholds.normal);
      const fixes = (await speller.suggest(text, found)).map(([first]) => first.text);
      // A doubt's other numbers are logits, which differ with the rounding.
      const detections = found.map(({ doubt, ...detection }) => ({ ...detection, rival: doubt?.rivals[0]?.text }));
      return { marked: withMarks(text, detections), detections, fixes };
    };
    const [gpu, cpu] = [forked("gpu"), forked("cpu")];
    for (const marked of PARAGRAPHS) {
      const expected = await read(cpu, withoutMarks(marked));
      const detections = expected.detections.map((detection) => ({
        ...detection,
        // Within 0.1: the CPU rounds to int8, which moves a logit by some tenths.
        confidence: expect.closeTo(detection.confidence, 0.7),
      }));
      expect(await read(gpu, withoutMarks(marked))).toEqual({ marked, detections, fixes: expected.fixes });
    }
    expect(gpu.provider).toBe("webgpu");
  });

  test("a batch of several rows finds what the CPU finds", async () => {
    const marked = [0, 1, 2, 3].flatMap(() => PARAGRAPHS);
    const speller = createSpeller(models(), createRuntime("webgpu"));
    const found = await speller.detectAll(marked.map(withoutMarks), { sensitivity: "high" });
    const isReported = ({ confidence }: Detection) => confidence >= models().thresholds.normal;
    expect(marked.map((text, at) => withMarks(withoutMarks(text), found[at].filter(isReported)))).toEqual(marked);
  });

  test.runIf(process.env.MISPRINT_TEST_GPU === "software")("auto turns a software adapter down", async () => {
    const cacheFolder = makeFolder();
    await forked("auto", cacheFolder).start();
    const memory = new DeviceMemory(cacheFolder, models().fingerprint);
    expect(await vi.waitUntil(() => memory.recall(), { timeout: 500_000 })).toBe("cpu");
  });
});
