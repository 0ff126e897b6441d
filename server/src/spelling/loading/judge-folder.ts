import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** In a release, the judge is an npm package of its own, since no one package may be as large as all the models. */
export const JUDGE_PACKAGE = "@misprint/judge";

export const JUDGE_IS_MISSING =
  'The judge is missing, so fewer errors are found. "misprint get-judge" downloads it, or takes it from a folder with --from.';

/** The judge is made at installation, so it has a model folder of its own inside the shipped one. */
export function judgeFolderIn(shippedModels: string): string {
  return join(shippedModels, "judge");
}

/** The model folder of the judge that came with the shipped models, if one did. */
export function findJudge(shippedModels: string): string | undefined {
  const own = join(judgeFolderIn(shippedModels), "manifest.json");
  try {
    return dirname(existsSync(own) ? own : createRequire(own).resolve(`${JUDGE_PACKAGE}/manifest.json`));
  } catch {
    return undefined;
  }
}
