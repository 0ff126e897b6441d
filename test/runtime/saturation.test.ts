import { expect, test } from "vitest";
import { productsSaturate } from "../../server/src/runtime/saturation";

test.each([
  ["exact sums", 64 * 255 * 127, false],
  ["pairs that stop at 16 bits", 32 * 32_767, true],
])("a processor with %s is told apart", async (_, sum, saturates) => {
  const run = async () => ({ sums: { data: new Float32Array(64 * 64).fill(sum), dims: [64, 64] } });
  expect(await productsSaturate(async () => ({ run }))).toBe(saturates);
});
