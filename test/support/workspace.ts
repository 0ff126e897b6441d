import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { Checker, type CheckerOptions } from "../../server/src/check/checker";
import type { Report } from "../../server/src/check/report";
import { readText } from "../../server/src/project/disk/files";
import { Workspace, type WorkspaceOptions } from "../../server/src/project/workspace";
import { applyEdits } from "../../server/src/text/span";
import { FAKE_MODELS, FakeSpeller, fakeDictionary } from "./fakes";
import { type Files, makeFolder } from "./folder";
import { withMarks, withoutMarks } from "./marks";

/** A workspace over a fresh folder and a fresh user configuration, with the fake models unless others are given. */
export function makeWorkspace(files: Files = {}, options: Partial<WorkspaceOptions & CheckerOptions> = {}) {
  const root = makeFolder(files);
  const configFolder = makeFolder();
  vi.stubEnv("XDG_CONFIG_HOME", configFolder);
  const speller = new FakeSpeller();
  const problems: string[] = [];
  const checker = new Checker({ speller, dictionary: fakeDictionary, models: FAKE_MODELS, ...options });
  const onProblem = (problem: string) => problems.push(problem.replaceAll(join(root, "/"), ""));
  const workspace = new Workspace(checker, { folders: [root], onProblem, ...options });
  onTestFinished(() => {
    workspace.close();
    vi.unstubAllEnvs();
  });

  /** Checks a text, which may hold marks, under a name in the folder. */
  const check = (text: string, name = "text.md", editorSettings?: unknown) =>
    workspace.open({ path: join(root, name) }).check(withoutMarks(text), { editorSettings, settled: true });
  /** The text with its findings marked. */
  const marked = async (text: string, name?: string, editorSettings?: unknown) => {
    const { source, findings } = await check(text, name, editorSettings);
    return withMarks(source, findings);
  };
  /** The words that are reported in a saved file. */
  const wordsIn = async (name: string) =>
    (await check(readText(join(root, name)).text, name)).findings.map((finding) => finding.word);
  return { root, configFolder, speller, checker, workspace, problems, check, marked, wordsIn };
}

/** The text with the first fix of each finding made. */
export async function firstFixes(report: Report): Promise<string> {
  const fixes = await report.fixes(report.findings);
  return applyEdits(
    report.source,
    fixes.flatMap(([first]) => first?.edits ?? []),
  );
}
