import { causeOf, userCacheFolder } from "../project/disk/files";
import { installJudge } from "../spelling/judge/install/install";
import { judgeFolderIn } from "../spelling/loading/judge-folder";
import { ModelError } from "../spelling/model-error";
import { note } from "./terminal";

/** Loads no model first, so that it also mends a judge that is damaged. */
export async function getJudge(shippedModels: string, from?: string): Promise<void> {
  const folder = judgeFolderIn(shippedModels);
  try {
    await installJudge({ folder, cacheFolder: userCacheFolder(), from, onStep: note });
  } catch (error) {
    throw error instanceof ModelError ? error : new Error(`cannot write to ${folder}: ${causeOf(error)}`);
  }
  note(`The judge is in ${folder}. A server that is running uses it after a restart.`);
}
