import type { ChosenFix } from "../check/finding";
import { combineFixes, WHY_LEFT } from "../check/fixes/combine";
import { causeOf, type FileText } from "../project/disk/files";
import { unreadableContext } from "../project/neighbours/loaded-files";
import type { Workspace } from "../project/workspace";
import { applyEdits } from "../text/span";
import { Batch } from "./batch";
import type { CommandContext } from "./context";
import { type FileInput, findFiles } from "./inputs";
import { type FixCount, listFixes, noteFixCount } from "./output/fixes";
import { withNamesCounted } from "./output/names";
import { withSuggestions } from "./output/printer";
import { textPrinter } from "./output/text";
import { noteUnfollowed } from "./passed-over";
import { namesFromRepository } from "./repository-names";
import { PipedReview } from "./review/piped";
import { printPatch, rewrite, stored, whyNotEncodable } from "./rewrite";
import { colorsFor, print, raiseStatus, STATUS, warn } from "./terminal";

interface FixFlags {
  readonly diff?: boolean;
  readonly followInputs?: boolean;
  readonly interactive?: boolean;
}

export async function fix(context: CommandContext, paths: readonly string[], options: FixFlags): Promise<void> {
  const batch = new Batch(context);
  const inputs = await findFiles(batch, paths.length > 0 ? paths : ["."], options, true);
  // A setting or a list that cannot be read may be the one that protects a word or a file.
  if (batch.hasProblems) throw new Error("nothing was fixed: mend the settings above first");
  const nameInPatch = options.diff ? namesFromRepository(inputs.map(({ path }) => path)) : undefined;
  const count =
    options.interactive && process.stdin.isTTY
      ? await (await import("./review/on-terminal")).reviewOnTerminal(batch, inputs, nameInPatch)
      : await fixInTurn(batch, inputs, options, nameInPatch);
  if (count.left > 0 || (options.diff && count.fixed > 0)) raiseStatus(STATUS.findings);
  if (count.files === 0 && batch.failures.length > 0) return;
  noteFixCount(count, options.diff);
  noteUnfollowed(batch.unfollowed);
}

/** Fixes one file after another, unasked or by the answers from a pipe. With `nameInPatch` it prints a patch instead. */
async function fixInTurn(
  batch: Batch,
  inputs: readonly FileInput[],
  { diff, interactive }: FixFlags,
  nameInPatch?: (name: string) => string,
): Promise<FixCount> {
  const review = interactive ? new PipedReview(diff ? undefined : batch.workspace) : undefined;
  // Standard output holds the patch alone, so that it can be piped to `git apply`.
  const listing = diff ? process.stderr : process.stdout;
  const printer = withNamesCounted(textPrinter(colorsFor(listing)), colorsFor(listing));
  const count = { files: 0, fixed: 0, left: 0 };

  const outcomes = batch.each(inputs, async (_input, file, check) => {
    const report = await check(file.text);
    return { check, file, report, confident: review ? [] : await report.confidentFixes() };
  });
  for await (const [input, { check, file, report, confident }] of outcomes) {
    const { name, path } = input;
    const obstacle = confident.length > 0 && (await obstacleToFixing(batch.workspace, path, file.text));
    if (obstacle) batch.fail(name, `not fixed: ${obstacle}`);
    const choices = review ? await review.ask(name, path, report) : obstacle ? [] : confident;
    const { made, text } = await makeFixes(batch, input, file, choices, nameInPatch?.(name));

    // What is left is listed at the places that it has in the file now.
    const now = await check(diff ? file.text : text);
    const mended = new Set(diff ? made.map(({ finding }) => finding.start) : []);
    const left = now.findings.filter(({ start }) => !mended.has(start));
    // Raised at once, since a reader such as `head` may close the output before the last file.
    if (left.length > 0) raiseStatus(STATUS.findings);
    if (!review) await print(printer.file(await withSuggestions(name, now, left)), listing);
    batch.tellOfUnchecked(name, now);
    count.files++;
    count.fixed += made.length;
    count.left += left.length;
    if (review?.hasEnded) break;
  }
  review?.close();
  await print(printer.end([]), listing);
  return count;
}

/** Writes the fixes that can be made, or prints their patch, and tells of the others. */
async function makeFixes(
  batch: Batch,
  { name, path }: FileInput,
  file: FileText,
  choices: readonly ChosenFix[],
  nameInPatch?: string,
): Promise<{ made: readonly ChosenFix[]; text: string }> {
  const encoding = batch.encodingOf(path);
  const { edits, made } = combineFixes(choices.filter(({ fix }) => !whyNotEncodable(fix, encoding)));
  for (const { finding, fix } of choices.filter((choice) => !made.includes(choice))) {
    warn(`${name}: "${finding.word}" is not fixed: ${whyNotEncodable(fix, encoding) ?? WHY_LEFT}`);
  }
  const text = applyEdits(file.text, edits);
  if (made.length === 0) return { made, text };
  const [before, after] = [stored(file), stored({ ...file, text })];
  try {
    if (nameInPatch === undefined) {
      rewrite(path, before, after, encoding);
      await print(listFixes(name, file.text, made));
    } else {
      raiseStatus(STATUS.findings);
      await printPatch(nameInPatch, path, before, after, encoding);
    }
    return { made, text };
  } catch (error) {
    batch.fail(name, `not fixed: ${causeOf(error)}`);
    return { made: [], text: file.text };
  }
}

/** Why no fix may be made unasked in a file: settings or macros that could mark its text as no prose cannot be used. */
async function obstacleToFixing(workspace: Workspace, path: string, text: string): Promise<string | undefined> {
  const project = workspace.project(path);
  return project.problems[0] ?? project.unreadSettings(path) ?? unreadableContext(workspace, path, text);
}
