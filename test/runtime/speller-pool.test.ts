import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SpellerPool } from "../../server/src/runtime/speller-pool";
import { paragraphsOfLongDocument } from "../support/long-document";
import { models, shippedModels } from "../support/shipped";
import { computer } from "./scripted";
import { eventually, isAlive } from "./waiting";

const pages = (count: number) => Array.from({ length: count }, (_, page) => `${page}`.padEnd(1000, "x"));

test("a small check and any number of edits take one process", async () => {
  const pool = computer().pool(3);
  await Promise.all([
    ...pages(4).map((page) => pool.detect(page)),
    ...pages(30).map((page) => pool.detect(page, { priority: "edit" })),
  ]);
  expect(pool.pids).toHaveLength(1);
});

test("a large check takes one for each core, and the further ones end when it is done", async () => {
  const pool = computer().pool(3);
  const answers = pages(60).map((page) => pool.detect(page));
  const [main, ...further] = pool.pids;
  expect(further).toHaveLength(2);
  expect((await Promise.all(answers)).flat()).toHaveLength(60);
  await eventually(() => expect(further.filter(isAlive)).toEqual([]));
  expect(pool.pids).toEqual([main]);
});

test.runIf(process.platform !== "linux" || process.arch === "x64")("a GPU gets all the work", async () => {
  const pool = computer({ milliseconds: 1 }).pool(3, { device: "gpu" });
  await pool.start();
  await Promise.all(pages(30).map((page) => pool.detect(page)));
  expect(pool.pids).toHaveLength(1);
});

test("a paragraph's detections are the same alone, packed with others, and on any number of processes", {
  timeout: 240_000,
}, async () => {
  const paragraphs = ["Yes.", "teh", ...paragraphsOfLongDocument()];
  const alone = [];
  for (const paragraph of paragraphs) alone.push(await shippedModels.speller.detect(paragraph));
  expect(alone.flat().length).toBeGreaterThan(10);
  expect((await shippedModels.speller.detectAll(paragraphs.toReversed())).toReversed()).toEqual(alone);

  const pool = new SpellerPool({ models, device: "cpu", entry: join(__dirname, "../../dist/child.js") }, 2);
  onTestFinished(() => pool.close());
  const answers = paragraphs.map((paragraph) => pool.detect(paragraph));
  expect(pool.pids).toHaveLength(2);
  expect(await Promise.all(answers)).toEqual(alone);
});
