// Needs QEMU, which .ci/old-processor installs.
import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { SHIPPED } from "../support/shipped";
import { bundle } from "./scripted";

test.runIf(process.env.MISPRINT_TEST_QEMU)("a processor without VNNI computes the same", { timeout: 900_000 }, () => {
  const command = [process.execPath, bundle("numbers"), SHIPPED];
  // The bundle lies outside the checkout, and has to find ONNX Runtime.
  vi.stubEnv("NODE_PATH", `${SHIPPED}/../node_modules`);
  const numbersOf = ([program, ...args]: string[]): number[] =>
    JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }));
  const here = numbersOf(command);
  expect(here.length).toBeGreaterThan(2);
  expect(numbersOf(["qemu-x86_64", "-cpu", "Haswell", ...command])).toEqual(
    here.map((value) => expect.closeTo(value, 3)),
  );
});
