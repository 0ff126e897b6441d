import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { inOrderWithBreaks } from "../../server/src/cli/in-order";

test("a large item has no other beside it, and small ones still overlap", async () => {
  const started = new Set<string>();
  const together: string[] = [];
  const work = async (name: string) => {
    together.push([...started.add(name)].join(""));
    await setImmediate();
    return { name };
  };
  const taken: string[] = [];
  for await (const { name } of inOrderWithBreaks([..."AbcDEfg"], 4, (item) => /[A-Z]/.test(item), work)) {
    started.delete(name);
    taken.push(name);
  }
  expect(taken.join("")).toBe("AbcDEfg");
  expect(together).toEqual(["A", "b", "bc", "D", "E", "f", "fg"]);
});
