import { expect, test } from "vitest";
import cases from "./cases.json";
import { shippedModels } from "./support/shipped";
import { firstFixes, makeWorkspace } from "./support/workspace";

test.each(cases)("$id: $why", async ({ language, text, flagged, fixed }) => {
  const report = await makeWorkspace({}, shippedModels).check(text, language === "latex" ? "a.tex" : "a.md");
  expect(report.findings.map((finding) => finding.text)).toEqual(flagged);
  expect(await firstFixes(report)).toBe(fixed);
});
