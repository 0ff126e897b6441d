import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import { runtime, SHIPPED } from "../support/shipped";

// Tiny folders as earlier commits wrote them. Never renew one.
test.each([
  ["format-1", "a detector and corrector of 4fe36a3, without `grammar` and `blend`", false],
  ["format-2", "a detector and screen of 0b542f3, without the threshold `nonword`", true],
])("%s still finds and mends a typo: %s", async (name, _, hasScreen) => {
  const models = resolveModels([SHIPPED, fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url))]);
  expect(models.hasScreen).toBe(hasScreen);
  const speller = createSpeller(models, runtime);
  const text = "Our readers recieve the letters today.";
  const [surest] = (await speller.detect(text)).toSorted((a, b) => b.confidence - a.confidence);
  expect(text.slice(surest.start, surest.end)).toBe("recieve");
  const [[fix]] = await speller.suggest(text, [surest]);
  expect(fix.text).toBe("receive");
});
