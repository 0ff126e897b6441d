import { causeOf } from "../../project/disk/files";
import type { Batch } from "../batch";
import type { FileInput } from "../inputs";
import { type FixCount, listFixes } from "../output/fixes";
import { printPatch, stored } from "../rewrite";
import { print } from "../terminal";
import { Review } from "./review";

/** Reviews some files, and then lists the fixes. With `nameInPatch` it writes nothing, and prints their patch. */
export async function reviewOnTerminal(
  batch: Batch,
  inputs: readonly FileInput[],
  nameInPatch?: (name: string) => string,
): Promise<FixCount> {
  const review = new Review(batch, inputs, nameInPatch === undefined);
  const rounds = await review.run();
  let fixed = 0;
  for (const { name, path } of inputs) {
    const versions = rounds.flatMap((round) => round.fileAt(path) ?? []).filter(({ made }) => made.length > 0);
    if (versions.length === 0) continue;
    const [{ found, encoding }, { current }] = [versions[0], versions[versions.length - 1]];
    try {
      if (nameInPatch) await printPatch(nameInPatch(name), path, stored(found), stored(current), encoding);
      else await print(versions.map((file) => listFixes(name, file.found.text, file.made)).join(""));
      fixed += versions.reduce((sum, { made }) => sum + made.length, 0);
    } catch (error) {
      batch.fail(name, `not fixed: ${causeOf(error)}`);
    }
  }
  return { files: review.inputs.length, fixed, left: rounds[rounds.length - 1].left };
}
