import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { ModelError } from "../model-error";
import type { Sensitivity } from "../speller";
import { findJudge } from "./judge-folder";
import { type ModelFile, type Roles, readRoles } from "./manifest";

/** A model for every role, from one folder or several. */
export interface ModelSet {
  /** Changes whenever an answer of the models may. */
  readonly fingerprint: string;
  readonly thresholds: Readonly<Record<Sensitivity, number>>;
  readonly hasScreen: boolean;
  readonly hasJudge: boolean;
  /** The detector's lexicon. */
  readonly lexicon: string;
  readonly roles: Omit<Roles, "screen" | "judge" | "scorer"> & Partial<Pick<Roles, "screen" | "judge" | "scorer">>;
}

/**
 * The first folder is the shipped one. The last wins for each role, and a screen serves only the detector beside it.
 * Only the files' sizes are checked here; `verify` reads them.
 */
export function resolveModels(folders: readonly string[]): ModelSet {
  const shippedJudge = findJudge(resolve(folders[0]));
  const read = [...(shippedJudge ? [shippedJudge] : []), ...folders].map((folder) => readRoles(resolve(folder)));
  const found: Partial<Roles> = Object.assign({}, ...read);
  const { detector, corrector, whitespace, judge, scorer } = found;
  if (!detector || !corrector || !whitespace) {
    const role = !detector ? "detector" : !corrector ? "corrector" : "whitespace";
    throw new ModelError(`There is no ${role} model in ${folders.join(", ")}`);
  }
  const { screen } = read.findLast((own) => own.detector) ?? {};
  const roles = {
    detector,
    corrector,
    whitespace,
    ...(screen && { screen }),
    ...(judge && { judge }),
    ...(scorer && { scorer }),
  };
  for (const file of Object.values(roles).flatMap((model) => model.files)) {
    const size = statSync(file.path, { throwIfNoEntry: false })?.size;
    if (size === undefined) throw new ModelError(`The model file ${file.path} is missing`);
    if (size !== file.bytes) throw new ModelError(`The model file ${file.path} is damaged: its size is wrong`);
  }
  // The files' checksums and the manifest's numbers count, but not where the folders lie.
  const folderNames = Object.values(roles).map((model) => model.folder);
  const identity = JSON.stringify(roles, (_key, value) =>
    typeof value === "string" && folderNames.some((folder) => value.startsWith(folder)) ? undefined : value,
  );
  const fingerprint = createHash("sha256").update(identity).digest("hex").slice(0, 16);
  return {
    fingerprint,
    thresholds: detector.thresholds,
    hasScreen: screen !== undefined,
    hasJudge: judge !== undefined,
    lexicon: detector.lexicon,
    roles,
  };
}

/** Compares a file with its checksum. */
export function verify({ path, sha256 }: ModelFile): void {
  let sum: string;
  try {
    sum = checksum(path);
  } catch (error) {
    throw new ModelError(`The model file ${path} cannot be read: ${(error as Error).message}`);
  }
  if (sum !== sha256) throw new ModelError(`The model file ${path} is damaged: its checksum is wrong`);
}

/** Reads through one small buffer, since getting fresh memory for a whole file takes longer than summing it. */
function checksum(path: string): string {
  const [hash, buffer, file] = [createHash("sha256"), Buffer.alloc(2 ** 16), openSync(path, "r")];
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
      hash.update(buffer.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}
