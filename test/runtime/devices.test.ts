import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DeviceMemory } from "../../server/src/runtime/device-memory";
import { computer } from "./scripted";
import { eventually } from "./waiting";

const auto = { device: "auto", timing: { trialWhenQuiet: 1 } } as const;
const fast = { milliseconds: 30 };
const hasWebGpu = process.platform !== "linux" || process.arch === "x64";

const remembered = ({ defaults }: ReturnType<typeof computer>) =>
  new DeviceMemory(defaults.cacheFolder as string, defaults.models.fingerprint).recall();

test("device cpu never touches a GPU", async () => {
  const here = computer(fast);
  expect(await here.speller({ ...auto, device: "cpu" }).repair("a")).toBe("a on cpu");
  expect(here.opened()).toEqual(["cpu"]);
  expect(existsSync(here.defaults.cacheFolder as string)).toBe(false);
});

test.each([undefined, { ...fast, crashes: true }])("device gpu without a usable one is a clear error", async (gpu) => {
  const models = computer(gpu).speller({ device: "gpu" });
  await expect(models.detect("a")).rejects.toThrow(
    /^No usable GPU was found; set the device to "auto" or "cpu" \(.+\)$/,
  );
  await expect(models.repair("a")).rejects.toThrow("No usable GPU");
});

describe.runIf(hasWebGpu)("with a GPU", () => {
  test("device gpu takes it, however slow", async () => {
    const models = computer({ milliseconds: 9000 }).speller({ device: "gpu" });
    expect(await models.repair("a")).toBe("a on webgpu");
    expect(models.provider).toBe("webgpu");
  });

  test("auto answers from the CPU first, moves to a faster GPU, and starts there next time", async () => {
    const here = computer(fast);
    const first = here.speller(auto);
    expect(await first.repair("a")).toBe("a on cpu");
    expect(here.opened()).toEqual(["cpu"]);
    await eventually(() => expect(first.provider).toBe("webgpu"));
    expect(await first.repair("b")).toBe("b on webgpu");

    const before = here.opened().length;
    expect(await here.speller(auto).repair("c")).toBe("c on webgpu");
    expect(here.opened().slice(before)).toEqual(["webgpu"]);
  });

  test("auto takes a GPU that wins only in batches", async () => {
    const models = computer({ milliseconds: 400, batchedMilliseconds: 3 }).speller(auto);
    await models.start();
    await eventually(() => expect(models.provider).toBe("webgpu"));
  });

  test("auto compares the devices during work that never pauses", async () => {
    const here = computer(fast);
    const models = here.speller({ device: "auto", timing: { trialAtLatest: 1 } });
    const [first, stuck] = [models.repair("a"), models.repair("gate")];
    await first;
    await eventually(() => expect(models.provider).toBe("webgpu"));
    here.openGate();
    expect(await stuck).toBe("gate on webgpu");
  });

  test.each(["gpu error", "gpu crash", "gpu hang"])("a %s in mid-run loses no result", async (fault) => {
    const here = computer(fast);
    new DeviceMemory(here.defaults.cacheFolder as string, "scripted").remember("webgpu");
    const models = here.speller({ device: "auto", timing: { hang: fault === "gpu hang" ? 5000 : 60_000 } });
    const results = await Promise.all(["before", fault, "after"].map((text) => models.repair(text)));
    expect(results).toEqual(["before on webgpu", `${fault} on cpu`, "after on cpu"]);
    expect(here.notices[0]).toMatch(/^Checking goes on with the CPU, since webgpu failed: /);
    expect(remembered(here)).toBeUndefined();
  });
});

test.each([
  ["is absent", undefined],
  ["is slower, as a software adapter is", { milliseconds: 9000 }],
  ["is barely faster", { milliseconds: 290 }],
  ["wins an edit, but loses a large check", { ...fast, batchedMilliseconds: 400 }],
  ["wins a large check, but is slow at an edit", { milliseconds: 900, batchedMilliseconds: 3 }],
  ["misses errors", { ...fast, blind: true }],
  ["crashes", { ...fast, crashes: true }],
])("auto stays on the CPU where the GPU %s", async (_, gpu) => {
  const here = computer(gpu);
  const models = here.speller(auto);
  await models.start();
  const pid = models.pid;
  await eventually(() => expect(remembered(here)).toBe("cpu"));
  expect([models.provider, models.pid, here.notices]).toEqual(["cpu", pid, []]);
});

test.each(["", "null", '{"provider":"abacus","time":0}', '{"provider":"cpu","time":0}'])(
  "a remembered choice that is damaged or old (%s) is passed over",
  (content) => {
    const here = computer();
    const folder = here.defaults.cacheFolder as string;
    new DeviceMemory(folder, "scripted").remember("cpu");
    expect(remembered(here)).toBe("cpu");
    writeFileSync(join(folder, readdirSync(folder)[0]), content);
    expect(remembered(here)).toBeUndefined();
  },
);
