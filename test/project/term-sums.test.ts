import fc from "fast-check";
import { expect, test } from "vitest";
import { summarize, TermTable } from "../../server/src/check/vocabulary/terms";
import { termSums } from "../../server/src/project/neighbours/term-sums";

test("a term's sum less one file is the sum over the other files", () => {
  const rarely = fc.nat(20).map((number) => number === 7);
  const use = fc.record({
    spelling: fc.constantFrom("zorb", "Zorb", "other"),
    count: fc.nat(3),
    cited: rarely,
    linked: rarely,
    contexts: fc.uniqueArray(fc.nat(9), { maxLength: 2 }),
  });
  const file = fc.uniqueArray(use, { selector: ({ spelling }) => spelling });
  const property = fc.property(fc.array(file, { minLength: 40 }), (files) => {
    const table = new TermTable();
    for (const uses of files) table.add(uses);
    const sums = termSums(table);
    for (const own of files.map((uses) => new Set(uses))) {
      expect(sums("zorb", own)).toEqual(summarize(table.uses("zorb").filter((one) => !own.has(one as never))));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
