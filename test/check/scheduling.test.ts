import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { LIMITS } from "../../server/src/check/limits";
import type { Report } from "../../server/src/check/report";
import { FAKE_MODELS } from "../support/fakes";
import { makeFolder } from "../support/folder";
import { firstFixes, makeWorkspace } from "../support/workspace";

const MARKDOWN = { languageId: "markdown" };

function paragraphs(count: number): string {
  return Array.from({ length: count }, (_, index) => `We recieve letter ${index}.`).join("\n\n");
}

describe("the detector", () => {
  test("sees only paragraphs that it has not seen", async () => {
    const { workspace, speller } = makeWorkspace();
    const document = workspace.open(MARKDOWN);
    await document.check("One.\n\nTwo.\n\nOne.\n\n42");
    await document.check("Two.\n\nOne more.\n\nOne.");
    await workspace.open(MARKDOWN).check("One more.");
    expect(speller.calls.map(({ paragraph, priority }) => [paragraph, priority])).toEqual([
      ["One.", "background"],
      ["Two.", "background"],
      ["One more.", "edit"],
    ]);
  });

  test("does not run for a change of policy", async () => {
    const { workspace, speller } = makeWorkspace();
    const document = workspace.open(MARKDOWN);
    const count = async (editorSettings: object) =>
      (await document.check("The colour wrold.", { editorSettings })).findings.length;
    expect([await count({}), await count({ dialect: "us" }), await count({ words: ["wrold"] })]).toEqual([1, 2, 0]);
    expect(speller.calls).toHaveLength(1);
  });

  test("is asked once for each sensitivity", async () => {
    const { workspace, speller } = makeWorkspace();
    const detect = vi.spyOn(speller, "detect");
    const document = workspace.open(MARKDOWN);
    for (const sensitivity of ["normal", "high", "low", "high"])
      await document.check("One.", { editorSettings: { sensitivity } });
    expect(detect.mock.calls.map(([, job]) => job?.sensitivity)).toEqual(["normal", "high", "low"]);
  });

  test("answers an edit before the rest of a long first check", async () => {
    const { workspace, speller } = makeWorkspace();
    const document = workspace.open(MARKDOWN);
    const first = new AbortController();
    speller.before = ({ priority }) => (priority === "edit" ? undefined : new Promise(() => {}));
    void document.check(paragraphs(1000), { signal: first.signal });
    await expect.poll(() => speller.calls).not.toEqual([]);
    first.abort();

    const partial = await new Promise<Report>((resolve) =>
      document.check(`${paragraphs(1000)} Teh end.`, { onPartial: (report) => resolve(report()) }),
    );
    expect(partial.findings.map((finding) => finding.word)).toEqual(["recieve", "Teh"]);
    expect(speller.calls.length).toBeLessThan(600);
  });

  test("publishes a long check as it goes", async () => {
    const { workspace } = makeWorkspace();
    const onPartial = vi.fn((partial: () => Report, _progress: unknown) => partial());
    const report = await workspace.open(MARKDOWN).check(paragraphs(50), { onPartial });
    const partial = onPartial.mock.results[0].value;
    expect(onPartial.mock.calls[0][1]).toMatchObject({ done: 1, total: 50 });
    expect(partial.findings.length).toBeLessThan(50);
    expect(report.findings).toHaveLength(50);
  });

  test("stops when cancelled, and goes on from there", async () => {
    const { workspace, speller } = makeWorkspace();
    const document = workspace.open(MARKDOWN);
    const controller = new AbortController();
    speller.before = () => void (speller.calls.length === 500 && controller.abort(new Error("cancelled")));
    await expect(document.check(paragraphs(2000), { signal: controller.signal })).rejects.toThrow("cancelled");
    expect(speller.calls.length).toBeLessThan(800);
    expect((await document.check(paragraphs(2000))).findings).toHaveLength(2000);
    expect(speller.calls.length).toBeLessThan(2300);
  });

  test("is asked again after it failed", async () => {
    const { workspace, speller } = makeWorkspace();
    const document = workspace.open(MARKDOWN);
    speller.before = () => Promise.reject(new Error("the model died"));
    await expect(document.check(paragraphs(20))).rejects.toThrow("the model died");
    speller.before = () => {};
    expect((await document.check(paragraphs(20))).findings).toHaveLength(20);
  });

  test("sees only the paragraphs asked for, while the others still teach their terms", async () => {
    const { workspace, speller } = makeWorkspace();
    const report = await workspace
      .open(MARKDOWN)
      .check("Teh zorble.\n\nWe recieve a zorble.", { only: [{ start: 15, end: 16 }] });
    expect(report.findings.map((finding) => finding.word)).toEqual(["recieve"]);
    expect(speller.asked("detect")).toEqual(["We recieve a zorble."]);
  });
});

test.each(["markdown", "latex"])("random edits give what a fresh open gives: %s", async (languageId) => {
  const { workspace } = makeWorkspace();
  const fresh = makeWorkspace().workspace;
  const piece = fc.constantFrom(
    ...["the ", "recieve ", "zorble ", "zorbles ", "subzorble ", "Kubernetes ", "Kuberentes ", "wrold ", "colour "],
    ...["\n", "\n\n", "`", "$", "{", "}", "*", ". ", "https://a.org/wrold "],
  );
  const edit = fc.record({ at: fc.nat(), cut: fc.nat(6), text: fc.array(piece, { maxLength: 6 }) });
  const options = { editorSettings: { dialect: "us" } };
  const summary = ({ findings }: Report) => findings.map(({ start, end, message }) => [start, end, message]);
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 5, maxLength: 15 }), async (edits) => {
      const document = workspace.open({ languageId });
      let text = "";
      for (const { at, cut, text: typed } of edits) {
        const start = at % (text.length + 1);
        text = text.slice(0, start) + typed.join("") + text.slice(start + cut);
        const expected = await fresh.open({ languageId }).check(text, options);
        expect(summary(await document.check(text, options))).toEqual(summary(expected));
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

describe("the disk cache", () => {
  async function run(cacheFolder: string, text: string, fingerprint = "one") {
    const { check, checker, speller } = makeWorkspace({}, { cacheFolder, models: { ...FAKE_MODELS, fingerprint } });
    const fixed = await firstFixes(await check(text));
    checker.save();
    return [fixed, speller.calls.length];
  }

  test("holds detections and suggestions for the same models", async () => {
    const folder = makeFolder();
    expect(await run(folder, "We recieve it.")).toEqual(["We receive it.", 2]);
    expect(await run(folder, "We recieve it.")).toEqual(["We receive it.", 0]);
    expect(await run(folder, "We recieve it.", "other")).toEqual(["We receive it.", 2]);
  });

  test("may be damaged, deleted or unwritable", async () => {
    const folder = makeFolder({ file: "" });
    const answers = join(folder, "answers-2");
    await run(folder, "We recieve it.");
    for (const name of readdirSync(answers)) writeFileSync(join(answers, name), '0\n[["a", 1]]');
    expect(await run(folder, "We recieve it.")).toEqual(["We receive it.", 2]);
    rmSync(answers, { recursive: true });
    expect(await run(folder, "We recieve it.")).toEqual(["We receive it.", 2]);
    expect(await run(join(folder, "file"), "We recieve it.")).toEqual(["We receive it.", 2]);
  });

  test("keeps what two runs write side by side", async () => {
    const cacheFolder = makeFolder();
    const [a, b] = [paragraphs(100), paragraphs(100).replaceAll("letter", "parcel")];
    await Promise.all([run(cacheFolder, a), run(cacheFolder, b)]);
    expect((await run(cacheFolder, `${a}\n\n${b}`))[1]).toBe(0);
  });
});

describe("limits", () => {
  test("a large file is refused", async () => {
    await expect(makeWorkspace().check("é".repeat(LIMITS.fileBytes / 2 + 1))).rejects.toMatchObject({
      reason: "limit",
      message: "not checked: larger than the limit of 10 MB for a file",
    });
  });

  test("a long paragraph is left out, and the others are checked", async () => {
    const { check, speller } = makeWorkspace();
    const report = await check(`Teh start.\n\n${"teh ".repeat(LIMITS.paragraphLength)}`);
    expect(report.findings).toHaveLength(1);
    expect(report.notices).toEqual([
      { offset: 12, message: "paragraph not checked: longer than the limit of 20,000 characters" },
    ]);
    expect(speller.calls).toHaveLength(1);
  });

  test("findings end at their limit", async () => {
    const report = await makeWorkspace().check("Teh end.\n\n".repeat(LIMITS.findingsPerFile + 10));
    expect(report.findings).toHaveLength(LIMITS.findingsPerFile);
    expect(report.notices).toEqual([
      { offset: 50_000, message: "no findings are shown from here on: the limit is 5,000 for a file" },
    ]);
  });
});
