import { realpathSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { chooseFormat } from "../prose/choose-format";
import { FORMATS } from "../prose/formats";
import { causeOf, isWithin } from "./disk/files";
import { walk } from "./disk/walk";
import { isOwnFile } from "./lists/writing";
import type { Project } from "./project";
import type { Workspace } from "./workspace";

export interface Discovery {
  /** Each once, in the order of the paths asked for and then by name. Pass one to `Workspace.open`. */
  readonly files: readonly { readonly path: string; readonly named: boolean }[];
  /** Paths that are missing, and folders that cannot be read. */
  readonly failures: readonly { readonly path: string; readonly message: string }[];
  /** One line for each file of git's rules that cannot be read: `files` may then hold more than it should. */
  readonly problems: readonly string[];
  /** What the folders hold besides, that neither git nor our own settings exclude. */
  readonly passedOver: {
    /** The number of files for each extension, such as ".odt"; "" stands for none. Hidden files do not count. */
    readonly types: ReadonlyMap<string, number>;
    readonly repositories: readonly string[];
    /** For each file of another checker's settings, the number of documents that it hides. */
    readonly hidden: ReadonlyMap<string, number>;
    /** Whether typos or codespell is set up to read names and strings, and nobody has decided on the setting `code`. */
    readonly code: boolean;
  };
}

interface DiscoveryOptions {
  readonly editorSettings?: unknown;
  readonly signal?: AbortSignal;
  /** Takes each source file as if it had been named, as a hook for comments names them. */
  readonly namesPrograms?: boolean;
}

/** The files to check at or below some absolute paths. A file that is named is listed whatever the settings say. */
export async function discover(
  workspace: Workspace,
  paths: readonly string[],
  { editorSettings, signal, namesPrograms = false }: DiscoveryOptions = {},
): Promise<Discovery> {
  /** By real path, since a link and its target are one document. */
  const files = new Map<string, { path: string; named: boolean; isLink: boolean }>();
  const failures: { path: string; message: string }[] = [];
  const problems = new Set<string>();
  const passedOver = {
    types: new Map<string, number>(),
    repositories: [] as string[],
    hidden: new Map<string, number>(),
  };
  let codeIsOff = false;
  const add = (real: string, file: { path: string; named: boolean; isLink: boolean }) => {
    const known = files.get(real);
    if (known?.isLink && !known.named && !file.isLink) files.delete(real);
    if (!files.has(real) || (file.named && !known?.named)) files.set(real, file);
  };
  /** The last folder that another checker hides. It is entered only to count its documents. */
  let hidden: { folder: string; project: Project } | undefined;
  const isInHidden = (path: string) => hidden !== undefined && isWithin(hidden.folder, path);
  const projectOf = (path: string) =>
    hidden && isInHidden(path) ? hidden.project : workspace.project(path, editorSettings);
  const enters = (folder: string) => {
    const project = projectOf(folder);
    const name = project.nameOf(folder);
    if (!project.scope.prunes(name)) return true;
    if (!project.scope.hiddenBy(name, true)) return false;
    if (!isInHidden(folder)) hidden = { folder, project };
    return true;
  };

  for (const start of paths) {
    try {
      if (!statSync(start).isDirectory()) {
        add(realpathSync(start), { path: start, named: true, isLink: false });
        continue;
      }
      const realStart = realpathSync(start);
      const found = walk(start, {
        enters,
        onUnreadable: (path, message) => isInHidden(path) || failures.push({ path, message }),
        onUnreadableRules: (path, cause) => isInHidden(path) || problems.add(`${path}: ${cause}`),
        onNestedRepository: (folder) => isInHidden(folder) || passedOver.repositories.push(folder),
        signal,
      });
      for await (const { path, isLink } of found) {
        const project = projectOf(path);
        codeIsOff ||= !project.settings.code && project.origins.code.length === 0 && Boolean(project.others?.readsCode);
        const named =
          namesPrograms &&
          FORMATS[chooseFormat(path)].use === "comments" &&
          !project.scope.ignores(project.nameOf(path));
        if (named || project.checks(path) || project.checksCode(path)) {
          const real = isLink ? ownTarget(path, project.root) : join(realStart, path.slice(start.length));
          if (real) add(real, { path, named, isLink });
        } else if (project.includes(path)) {
          const file = project.scope.hiddenBy(project.nameOf(path));
          if (file) increment(passedOver.hidden, file);
        } else if (!isLink && !basename(path).startsWith(".") && project.lacksOnlyType(path)) {
          increment(passedOver.types, extname(path).toLowerCase());
        }
      }
    } catch (error) {
      signal?.throwIfAborted();
      failures.push({ path: start, message: causeOf(error) });
    }
  }
  const found = Array.from(files.values(), ({ path, named }) => ({ path, named }));
  return { files: found, failures, problems: [...problems], passedOver: { ...passedOver, code: codeIsOff } };
}

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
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
