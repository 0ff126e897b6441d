import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { foldersUpFrom } from "./files";

/** Git gives these to hooks. They name the hook's repository, in ways that hold only in the hook's own folder. */
const REPOSITORY_VARIABLES = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|OBJECT_DIRECTORY)$/;
const LISTING_TIMEOUT_MS = 60_000;

/** The root of the repository or worktree around a folder. */
export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find((above) => existsSync(join(above, ".git")));
}

/** What git prints. Rejects with the cause in one line. */
export async function git(
  folder: string,
  args: readonly string[],
  options: { signal?: AbortSignal; timeout?: number; env?: NodeJS.ProcessEnv; encoding?: BufferEncoding } = {},
): Promise<string> {
  const isFound = repositoryOf(folder) !== undefined;
  const inherited = Object.entries(process.env).filter(([name]) => !(isFound && REPOSITORY_VARIABLES.test(name)));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  try {
    // A repository must not choose what runs: it can name a monitor, and Windows looks for git in the working directory.
    const all = ["-C", folder, "-c", "core.fsmonitor=false", "--no-optional-locks", ...args];
    const settings = { ...options, env, cwd: __dirname, maxBuffer: 1 << 28, windowsHide: true };
    return (await promisify(execFile)("git", all, settings)).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: string; stderr?: string };
    const cause = code === "ENOENT" ? "git is not installed" : stderr?.split("\n")[0].replace(/^fatal: /, "");
    throw new Error(cause || "git failed");
  }
}

/**
 * Tells whether git tracks a path below the folder, or would add it. A folder counts if it holds such a file. Undefined
 * where git cannot be asked, and for a folder that git ignores as a whole.
 */
export async function filesOfGit(folder: string, signal?: AbortSignal) {
  // With no protocol allowed, a partial clone fetches nothing.
  const options = { signal, timeout: LISTING_TIMEOUT_MS, env: { GIT_ALLOW_PROTOCOL: "" } };
  const ask = (...args: string[]) => git(folder, args, options).catch(() => undefined);
  const listing = await ask("ls-files", "-z", "--cached", "--others", "--exclude-standard");
  if (listing === undefined) return undefined;
  if (!listing && !existsSync(join(folder, ".git")) && (await ask("check-ignore", "."))) return undefined;
  const paths = new Set<string>();
  for (const name of listing.split("\0")) {
    let path = spelledAlike(join(folder, name.replace(/\/$/, "")));
    for (; path.length > folder.length && !paths.has(path); path = join(path, "..")) paths.add(path);
  }
  return (path: string) => paths.has(spelledAlike(path));
}

/** Git's index and the disk may differ in accents and, on Windows and macOS, in case. */
function spelledAlike(path: string): string {
  return (process.platform === "linux" ? path : path.toLowerCase()).normalize("NFD");
}
