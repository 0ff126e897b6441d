import type { ChosenFix } from "../check/finding";
import { causeOf } from "../project/files";
import { unreadableContext } from "../project/loaded-files";
import type { Workspace } from "../project/workspace";
import { applyEdits, overlaps } from "../text/span";
import { Batch, withSuggestions } from "./batch";
import type { CommandContext } from "./context";
import { Interview } from "./interview";
import { LineIndex } from "./line-index";
import { textPrinter } from "./output/text";
import { noteUnfollowed } from "./passed-over";
import { namesFromRepository } from "./repository-names";
import { printPatch, rewrite, stored, whyNotEncodable } from "./rewrite";
import { clip, colorsFor, note, plural, print, printable, raiseStatus, STATUS, warn } from "./terminal";

interface FixFlags {
  readonly diff?: boolean;
  readonly followInputs?: boolean;
  readonly interactive?: boolean;
}

export async function fix(
  context: CommandContext,
  paths: readonly string[],
  { diff, followInputs, interactive }: FixFlags,
): Promise<void> {
  const batch = new Batch(context);
  const inputs = await batch.files(paths.length > 0 ? paths : ["."], followInputs, true);
  // What they were meant to protect is not known.
  if (batch.hasProblems) throw new Error("nothing was fixed: mend the settings above first");
  const nameInPatch = namesFromRepository(diff ? inputs.map(({ path }) => path) : []);
  const interview = interactive ? new Interview(diff ? undefined : batch.workspace) : undefined;
  // Standard output holds the patch alone, so that it can be piped to `git apply`.
  const listing = diff ? process.stderr : process.stdout;
  const printer = textPrinter(colorsFor(listing));
  const count = { files: 0, fixed: 0, left: 0 };

  const outcomes = batch.each(inputs, async (_input, file, check) => {
    const report = await check(file.text);
    return { check, file, report, confident: interview ? [] : await report.confidentFixes() };
  });
  for await (const [{ name, path }, { check, file, report, confident }] of outcomes) {
    let choices = withoutClashes(interview ? await interview.ask(name, path, report) : confident);
    const obstacle = !interview && choices.length > 0 && (await obstacleToFixing(batch.workspace, path, file.text));
    if (obstacle) {
      batch.fail(name, `not fixed: ${obstacle}`);
      choices = [];
    }
    const encoding = batch.encodingOf(path);
    choices = choices.filter(({ finding, fix }) => {
      const cause = whyNotEncodable(fix, encoding);
      if (cause) warn(`${name}: "${finding.word}" is not fixed: ${cause}`);
      return !cause;
    });
    const edits = choices.flatMap(({ fix }) => fix.edits);
    const text = applyEdits(file.text, edits);
    const [before, after] = [stored(file), stored({ ...file, text })];
    try {
      if (choices.length > 0 && diff) {
        raiseStatus(STATUS.findings);
        await printPatch(nameInPatch(name), path, before, after, encoding);
      } else if (choices.length > 0) {
        rewrite(path, before, after, encoding);
        await print(listChoices(name, file.text, choices));
      }
    } catch (error) {
      batch.fail(name, `not fixed: ${causeOf(error)}`);
      choices = [];
    }

    // What is left is listed at the places that it has in the file now.
    const now = await check(diff || choices.length === 0 ? file.text : text);
    const mended = new Set(diff ? choices.map(({ finding }) => finding.start) : []);
    const left = now.findings.filter(({ start }) => !mended.has(start));
    if (left.length > 0) raiseStatus(STATUS.findings);
    if (!interview) await print(printer.file(await withSuggestions(name, now, left)), listing);
    batch.tellOfUnchecked(name, now);
    count.files++;
    count.fixed += choices.length;
    count.left += left.length;
    if (interview?.hasEnded) break;
  }
  interview?.close();
  if (count.files === 0 && batch.failures.length > 0) return;
  const fixed = `${diff ? "would fix" : "fixed"} ${plural(count.fixed, "finding")}`;
  note(`Checked ${plural(count.files, "file")}: ${fixed}, ${count.left} left.`);
  noteUnfollowed(batch.unfollowed);
}

/** Why the findings of a file may lie in what its writer has marked as no prose. */
async function obstacleToFixing(workspace: Workspace, path: string, text: string): Promise<string | undefined> {
  const project = workspace.project(path);
  return project.problems[0] ?? project.unreadSettings(path) ?? unreadableContext(workspace, path, text);
}

/** Neighbouring fixes may both want the space between them. */
function withoutClashes(choices: readonly ChosenFix[]): ChosenFix[] {
  const kept: ChosenFix[] = [];
  for (const choice of choices) {
    const taken = kept.at(-1)?.fix.edits ?? [];
    if (!choice.fix.edits.some((edit) => taken.some((other) => overlaps(edit, other)))) kept.push(choice);
  }
  return kept;
}

function listChoices(name: string, text: string, choices: readonly ChosenFix[]): string {
  const source = new LineIndex(text);
  const lines = choices.map(({ finding, fix }) => {
    const { line, character } = source.position(finding.start);
    return `${name}:${line + 1}:${character + 1}: fixed: "${clip(finding.word, 50)}" -> "${clip(fix.text, 50)}"`;
  });
  return lines.map((line) => `${printable(line)}\n`).join("");
}
