import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./files.mjs";

/** Node 20 runs no TypeScript, so the installer is bundled in memory first. */
async function loadInstaller() {
  const contents = `
    export { installJudge } from "./spelling/judge/install/install";
    export { judgeFolderIn } from "./spelling/loading/judge-folder";
    export { ModelError } from "./spelling/model-error";
    export { userCacheFolder } from "./project/disk/files";`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: join(root, "server/src") },
    bundle: true,
    platform: "node",
    format: "cjs",
    write: false,
  });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, createRequire(import.meta.url));
  return module.exports;
}

/** Puts the judge into models/judge. Unless it is `required`, a hub that cannot be reached is only reported. */
export async function getJudge({ required = false } = {}) {
  const { installJudge, judgeFolderIn, ModelError, userCacheFolder } = await loadInstaller();
  try {
    await installJudge({
      folder: judgeFolderIn(join(root, "models")),
      cacheFolder: userCacheFolder(),
      onStep: console.error,
    });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    const remedy = '"npx misprint get-judge" downloads it, or takes it from a folder with --from.';
    if (required) throw new Error(`${error.message}\nNo package is built without the judge. ${remedy}`);
    console.error(`${error.message}\nMisprint is built without its judge. ${remedy}`);
  }
}
