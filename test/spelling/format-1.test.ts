import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import { runtime, SHIPPED } from "../support/shipped";

/** A tiny detector and corrector that commit 4fe36a3 wrote, without the keys `grammar` and `blend`. Never renew it. */
const FORMAT_1 = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));

test("a model folder from before the grammar output still finds and mends a typo", async () => {
  const speller = createSpeller(resolveModels([SHIPPED, FORMAT_1]), runtime);
  const text = "Our readers recieve the letters today.";
  const [surest] = (await speller.detect(text)).toSorted((a, b) => b.confidence - a.confidence);
  expect(text.slice(surest.start, surest.end)).toBe("recieve");
  const [[fix]] = await speller.suggest(text, [surest]);
  expect(fix.text).toBe("receive");
});
