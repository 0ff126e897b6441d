import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedModels } from "./support/shipped";
import { makeWorkspace } from "./support/workspace";

test.runIf(shippedModels.models.hasJudge)("the findings on a long document, with their first fixes", async () => {
  const text = readFileSync("test/fixtures/long-document.md", "utf8");
  const report = await makeWorkspace({}, shippedModels).check(text);
  const fixes = await report.fixes(report.findings);
  const unasked = new Set((await report.confidentFixes()).map(({ finding }) => finding));
  const lines = report.findings.map((finding, index) => {
    const line = text.slice(0, finding.start).split("\n").length;
    const fixed = unasked.has(finding) ? ", fixed unasked" : "";
    return `${line}: ${finding.word} → ${fixes[index][0]?.text} (${finding.kind}${fixed})\n`;
  });
  await expect(lines.join("")).toMatchFileSnapshot("fixtures/long-document.findings.txt");
});
