import { expect, test } from "vitest";
import { type Situation, statusLabel, withoutLinks } from "../../client/src/wording";
import { fixSummary, workspaceSummary } from "../../server/src/lsp/actions/summaries";

test.each<[Partial<Situation>, string, string]>([
  [{ server: "starting" }, "$(loading~spin) Misprint", "Starting"],
  [{}, "$(book) Misprint", "Spelling is checked"],
  [{ device: "cpu" }, "$(book) Misprint: CPU", "Spelling is checked on the CPU"],
  [{ device: "dml", checking: true }, "$(loading~spin) Misprint: GPU", "Checking spelling on the GPU (DirectML)"],
  [
    { skipped: "not checked: too large", checking: true },
    "$(circle-slash) Misprint: skipped",
    "Not checked: too large",
  ],
  [
    { problem: "A model is damaged", skipped: "not checked: too large" },
    "$(error) Misprint: cannot check",
    "A model is damaged",
  ],
  [
    { unread: "none of it was checked: it is not English" },
    "$(warning) Misprint: mostly skipped",
    "None of it was checked: it is not English",
  ],
  [{ server: "stopped", device: "cpu" }, "$(error) Misprint: stopped", "The server has stopped. The log says why."],
])("the status bar for %j reads %s", (situation, text, detail) => {
  expect(statusLabel({ server: "running", checking: false, ...situation })).toMatchObject({ text, detail });
});

test("a workspace check is summed up with its failures", () => {
  expect(workspaceSummary({ files: 1, findings: 0, failed: 0, cancelled: false })).toBe(
    "Misprint checked 1 file: no findings.",
  );
  expect(workspaceSummary({ files: 12, findings: 1, failed: 2, cancelled: false })).toBe(
    "Misprint checked 12 files: 1 finding. It could not check 2 files; the log says why.",
  );
});

test("Fix All says what it left", () => {
  expect(fixSummary({ fixed: 0, left: 0 })).toBe("Misprint found nothing to fix.");
  expect(fixSummary({ fixed: 1, left: 0 })).toBe("Misprint fixed 1 finding.");
  expect(fixSummary({ fixed: 3, left: 2 })).toBe("Misprint fixed 3 findings and left 2 for you to judge.");
});

test("a project's text cannot put a command link in a notification", () => {
  expect(withoutLinks('Unknown setting "[Mend it](command:a.b)"')).toBe('Unknown setting "[Mend it] (command:a.b)"');
});
