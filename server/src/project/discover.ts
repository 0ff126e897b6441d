import { realpathSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { causeOf } from "./files";
import { walk } from "./walk";
import type { Workspace } from "./workspace";
import { isOwnFile } from "./writing";

export interface Discovery {
  /** Each once, in the order of the paths asked for and then by name. Pass one to `Workspace.open`. */
  readonly files: readonly { readonly path: string; readonly named: boolean }[];
  /** Paths that are missing, and folders that cannot be read. */
  readonly failures: readonly { readonly path: string; readonly message: string }[];
  /** One line for each file of git's rules that cannot be read: `files` may then hold more than it should. */
  readonly problems: readonly string[];
  /** What the folders hold besides, that neither git nor the settings exclude. */
  readonly passedOver: {
    /** The number of files for each extension, such as ".odt"; "" stands for none. Hidden files do not count. */
    readonly types: ReadonlyMap<string, number>;
    readonly repositories: readonly string[];
  };
}

/** The files to check at or below some absolute paths. A file that is named is listed whatever the settings say. */
export async function discover(
  workspace: Workspace,
  paths: readonly string[],
  { editorSettings, signal }: { editorSettings?: unknown; signal?: AbortSignal } = {},
): Promise<Discovery> {
  /** By real path, since a link and its target are one document. */
  const files = new Map<string, { path: string; named: boolean; isLink: boolean }>();
  const failures: { path: string; message: string }[] = [];
  const problems = new Set<string>();
  const passedOver = { types: new Map<string, number>(), repositories: [] as string[] };
  const add = (real: string, file: { path: string; named: boolean; isLink: boolean }) => {
    const known = files.get(real);
    if (known?.isLink && !known.named && !file.isLink) files.delete(real);
    if (!files.has(real) || (file.named && !known?.named)) files.set(real, file);
  };
  const projectOf = (path: string) => workspace.project(path, editorSettings);

  for (const start of paths) {
    try {
      if (!statSync(start).isDirectory()) {
        add(realpathSync(start), { path: start, named: true, isLink: false });
        continue;
      }
      const realStart = realpathSync(start);
      const found = walk(start, {
        enters: (folder) => !projectOf(folder).scope.prunes(projectOf(folder).nameOf(folder)),
        onUnreadable: (path, message) => failures.push({ path, message }),
        onUnreadableRules: (path, cause) => problems.add(`${path}: ${cause}`),
        onNestedRepository: (folder) => passedOver.repositories.push(folder),
        signal,
      });
      for await (const { path, isLink } of found) {
        const project = projectOf(path);
        if (project.checks(path)) {
          const real = isLink ? ownTarget(path, project.root) : join(realStart, path.slice(start.length));
          if (real) add(real, { path, named: false, isLink });
        } else if (!isLink && !basename(path).startsWith(".") && project.lacksOnlyType(path)) {
          const type = extname(path).toLowerCase();
          passedOver.types.set(type, (passedOver.types.get(type) ?? 0) + 1);
        }
      }
    } catch (error) {
      signal?.throwIfAborted();
      failures.push({ path: start, message: causeOf(error) });
    }
  }
  const found = Array.from(files.values(), ({ path, named }) => ({ path, named }));
  return { files: found, failures, problems: [...problems], passedOver };
}

/** A link counts where it leads to a file of the project: fixing any other would write outside it. */
function ownTarget(link: string, root?: string): string | undefined {
  try {
    const target = realpathSync(link);
    return root !== undefined && isOwnFile(realpathSync(root), target) && statSync(target).isFile()
      ? target
      : undefined;
  } catch {
    return undefined;
  }
}
