import { sharedPlaceOf } from "../check/place";
import { portablePath } from "../project/disk/files";
import type { Batch, CheckFile } from "./batch";
import type { Input } from "./inputs";
import { plural } from "./terminal";

/** Adds all findings to the ignore files of their projects, and gives a line that says so. */
export async function writeBaseline(batch: Batch, inputs: Input[], checkFile: CheckFile) {
  const places: { path: string; place: string }[] = [];
  // A source file's comments are prose when it is named, and code in a folder's check. The baseline holds for both.
  const isCode = ({ named, path, isStandardInput }: Input) =>
    named &&
    !isStandardInput &&
    !batch.workspace.open({ path, named }).isCodeOnly() &&
    batch.workspace.open({ path }).isCodeOnly();
  const asCode = new Map<Input, Input>(inputs.filter(isCode).map((input) => [{ ...input, named: false }, input]));
  const checkEither: CheckFile = (input, file, checkText) => checkFile(asCode.get(input) ?? input, file, checkText);
  for await (const [{ name, path }, report] of batch.each([...inputs, ...asCode.keys()], checkEither)) {
    if (!path) throw new Error("--write-baseline needs --stdin-filename to know which file standard input is");
    for (const finding of report.findings) places.push({ path, place: sharedPlaceOf(finding) });
    batch.tellOfUnchecked(name, report);
  }
  const files = (await batch.workspace.ignore(places)).map((file) => portablePath(process.cwd(), file));
  if (files.length > 0) return `Added ${plural(places.length, "finding")} to ${files.join(", ")}.`;
  return batch.failures.length > 0 ? undefined : "There are no findings to add.";
}
