import { expect, test } from "vitest";
import { keepingDetections } from "../../server/src/lsp/engine/kept-detections";
import { FakeSpeller } from "../support/fakes";

test("the detector sees a paragraph once, with findings or without", async () => {
  const speller = new FakeSpeller();
  const keeping = keepingDetections(speller);
  const paragraphs = ["We recieve it.", "All is well."];
  const counts = [];
  for (const paragraph of [...paragraphs, ...paragraphs]) counts.push((await keeping.detect(paragraph)).length);
  expect([counts, speller.asked("detect")]).toEqual([[1, 0, 1, 0], paragraphs]);
});
