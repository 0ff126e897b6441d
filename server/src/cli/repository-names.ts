import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isWithin, portablePath } from "../project/disk/files";
import { repositoryOf } from "../project/disk/git";
import { STANDARD_INPUT } from "./inputs";

/** A file that is not there, such as one that standard input stands for, keeps its path. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/**
 * Turns a printed name into the path from the repository's root, which is how patches, annotations and code scanning
 * know a file. That is the working directory's repository, or else the one that holds all the files.
 */
export function namesFromRepository(paths: readonly string[]): (name: string) => string {
  const real = paths.map(realPath);
  const here = repositoryOf(process.cwd());
  const theirs = real.length > 0 ? repositoryOf(dirname(real[0])) : undefined;
  const root = [here, theirs].find((folder) => folder && real.every((path) => isWithin(folder, path))) ?? here;
  return (name) => {
    const path = realPath(resolve(name));
    return root !== undefined && name !== STANDARD_INPUT && isWithin(root, path)
      ? portablePath(root, path) || "."
      : name;
  };
}
