import { expect, test } from "vitest";
import { TimeLeft } from "../../server/src/cli/progress";
import { withFakeModels } from "./misprint";
import { PseudoTerminal } from "./pseudo-terminal";

const shell = withFakeModels();

/** The estimate after some seconds, for work whose share at each second is given. */
function estimateAfter(seconds: number, shareAt: (second: number) => number) {
  const timeLeft = new TimeLeft();
  return Array.from({ length: seconds + 1 }, (_, at) => timeLeft.estimate(shareAt(at), 1000 * at)).at(-1);
}

test.each([
  ["too early to tell", 4, (at: number) => at / 50, undefined],
  ["a steady pace", 10, (at: number) => at / 50, "about 40 s left"],
  ["a long way to go", 10, (at: number) => at / 610, "about 10 min left"],
  ["cached files at the start", 10, (at: number) => (at > 0 ? 0.7 + at / 100 : 0), "about 20 s left"],
  ["no progress", 10, () => 0.5, undefined],
])("the time left, with %s", (_, seconds, shareAt, expected) => {
  expect(estimateAfter(seconds, shareAt)).toBe(expected);
});

test.skipIf(process.platform === "win32")("a terminal shows the progress, and the results replace it", async () => {
  const terminal = new PseudoTerminal(shell({ "a.md": "It is fine.", "b.md": "So is this." }), "check");
  await terminal.ended;
  expect(terminal.raw).toContain("Checking 1/2 (0%) a.md");
  expect(terminal.raw.endsWith("\r\x1b[KChecked 2 files: 0 findings.\r\n")).toBe(true);
});
