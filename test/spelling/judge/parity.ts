import { expect } from "vitest";
import type { Judge } from "../../../server/src/spelling/judge/judge";
import fixture from "../../fixtures/judge.json";

/** Compares each log probability with PyTorch's for the published model. The limits are in nats. */
export async function expectParity(judge: Judge, limits: { worst: number; typical: number }) {
  const errors: number[] = [];
  for (const { left, readings, right, logs } of fixture.cases) {
    const [words, ...candidates] = readings;
    const place = { start: left.length, end: left.length + words.length, candidates };
    const [scores] = await judge.score(left + words + right, [place]);
    for (const [index, { words, after }] of [scores.typed, ...scores.candidates].entries())
      errors.push(words - logs[index][0], after - logs[index][1]);
  }
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(limits.worst);
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(limits.typical);
}
