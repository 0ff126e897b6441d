import { dirname } from "node:path";
import { isReportedAt } from "../check/finding";
import type { FileText } from "../project/disk/files";
import type { Sensitivity } from "../spelling/speller";
import { writeBaseline } from "./baseline";
import { Batch, type Check, type CheckFile } from "./batch";
import type { Changes } from "./changes";
import type { CommandContext } from "./context";
import { findInputs, type Input, type InputFlags } from "./inputs";
import { withNamesCounted } from "./output/names";
import { type Printer, withoutSuggestions, withSuggestions } from "./output/printer";
import { noteUnfollowed } from "./passed-over";
import { namesFromRepository } from "./repository-names";
import { colorsFor, note, plural, print, raiseStatus, STATUS } from "./terminal";

interface CheckFlags extends InputFlags {
  readonly format: Exclude<keyof typeof PRINTERS, "summary">;
  readonly suggestions: boolean;
  readonly summary?: boolean;
  readonly changed?: string;
  readonly failOn?: Sensitivity | "never";
}

const PRINTERS = {
  summary: async () => (await import("./output/summary")).summaryPrinter(colorsFor(process.stdout)),
  text: async () =>
    withNamesCounted((await import("./output/text")).textPrinter(colorsFor(process.stdout)), colorsFor(process.stdout)),
  json: async () => (await import("./output/json")).jsonPrinter(),
  sarif: async ({ version }, inputs) => fromRepository((await import("./output/sarif")).sarifPrinter(version), inputs),
  github: async (_, inputs) => fromRepository((await import("./output/github")).githubPrinter(), inputs),
} satisfies Record<string, (context: CommandContext, inputs: readonly Input[]) => Promise<Printer>>;

function fromRepository(printer: Printer, inputs: readonly Input[]): Printer {
  const rename = namesFromRepository(inputs.flatMap(({ path }) => path ?? []));
  return {
    file: (file) => printer.file({ ...file, name: rename(file.name) }),
    end: (failures) => printer.end(failures.map((failure) => ({ ...failure, name: rename(failure.name) }))),
  };
}

export async function check(context: CommandContext, paths: readonly string[], options: CheckFlags): Promise<void> {
  if (options.summary && options.format !== "text") {
    throw new Error(`--summary prints text, and cannot be used with --format ${options.format}`);
  }
  const batch = new Batch(context);
  // With no cache the detector is sure to be needed, unless the files are all code, and it can load while they are read.
  if (!context.cacheFolder && !batch.workspace.project().settings.code) void context.speller.start();
  const found = await findInputs(batch, paths, options);
  const printer = await PRINTERS[options.summary ? "summary" : options.format](context, found);
  const changes = options.changed === undefined ? undefined : await changesOf(found, options.changed);
  const inputs = changes ? found.filter((input) => changes.has(input)) : found;

  const checkFile = async (input: Input, { text }: FileText, checkText: Check) => {
    const { path } = input;
    const only = path && changes ? await changes.get(input)?.spans(path, text, batch.encodingOf(path)) : undefined;
    const inForce = batch.workspace.project(path).settings.sensitivity;
    const { failOn = "never" } = options;
    // A finding that fails the check has to be shown, so --fail-on raises the sensitivity unless --sensitivity is given.
    const raises = failOn !== "never" && !context.flags.sensitivity && !isReportedAt({ sensitivity: failOn }, inForce);
    return checkText(text, {
      only,
      hasNewName: Boolean(path && changes?.get(input)?.hasNewName(path)),
      sensitivity: raises ? failOn : inForce,
    });
  };
  const summary = await (options.writeBaseline
    ? writeBaseline(batch, inputs, checkFile)
    : printFindings(batch, inputs, checkFile, printer, options));
  await print(printer.end(batch.failures));
  if (summary) note(summary);
  noteUnfollowed(batch.unfollowed);
}

async function printFindings(
  batch: Batch,
  inputs: Input[],
  checkFile: CheckFile,
  printer: Printer,
  options: CheckFlags,
) {
  const { failOn = "high", format, suggestions } = options;
  const outcomes = batch.each(inputs, async (input, file, checkText) => {
    const report = await checkFile(input, file, checkText);
    return { report, file: await (suggestions ? withSuggestions : withoutSuggestions)(input.name, report) };
  });
  const count = { files: 0, findings: 0 };
  for await (const [{ name }, { report, file }] of outcomes) {
    const fails = failOn !== "never" && report.findings.some((finding) => isReportedAt(finding, failOn));
    if (fails) raiseStatus(STATUS.findings);
    await print(printer.file(file));
    batch.tellOfUnchecked(name, report);
    count.files++;
    count.findings += report.findings.length;
  }
  if (format !== "text" || (count.files === 0 && batch.failures.length > 0)) return undefined;
  return `Checked ${plural(count.files, "file")}: ${plural(count.findings, "finding")}.`;
}

/** The inputs that may have changed, each with the changes of its own repository. */
async function changesOf(inputs: readonly Input[], ref: string): Promise<Map<Input, Changes>> {
  const { Changes } = await import("./changes");
  const changed = new Map<Input, Changes>();
  const repositories: Changes[] = [];
  for (const input of inputs) {
    const { path } = input;
    if (!path) throw new Error("--changed needs --stdin-filename to know which file standard input is");
    let changes = repositories.find((repository) => repository.holds(path));
    if (!changes) {
      changes = await Changes.since(ref, dirname(path));
      repositories.push(changes);
    }
    if (input.isStandardInput || changes.touches(path)) changed.set(input, changes);
  }
  return changed;
}
