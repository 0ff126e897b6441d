import { basename, dirname } from "node:path";
import { isWithin } from "../disk/files";
import { repositoryOf } from "../disk/git";
import { type ConfigurationReader, namesIn } from "../settings/configuration-reader";
import { CODESPELL } from "./codespell";
import { CSPELL } from "./cspell";
import type { CheckerDefinition, Imported, OtherChecker } from "./imported";
import { SPHINX } from "./sphinx";
import { TYPOS } from "./typos";
import { VALE } from "./vale";
import { HARPER_AND_LTEX } from "./word-lists";

const DEFINITIONS: readonly CheckerDefinition[] = [CSPELL, TYPOS, CODESPELL, VALE, SPHINX, HARPER_AND_LTEX];

interface InFolder {
  /** In the order of `DEFINITIONS`. */
  readonly checkers: readonly (OtherChecker | undefined)[];
  /** The file of settings that hides the whole folder. */
  readonly hiddenBy?: string;
  /** What is wrong with the files of settings in it, or between it and the project's folder. */
  readonly problems: readonly string[];
}

const NOTHING: InFolder = { checkers: [], problems: [] };

/** The settings of other checkers in and above a project. A subfolder's are read when a file in it is first asked about. */
export class OtherCheckers {
  private readonly folders = new Map<string, InFolder>();
  private readonly repository: string | undefined;

  constructor(
    private readonly root: string,
    private readonly reader: ConfigurationReader,
  ) {
    this.repository = repositoryOf(root);
  }

  /** The file of settings that excludes a file or a whole folder, if no checker would read it. */
  hiddenBy(path: string, isFolder: boolean): string | undefined {
    const { checkers, hiddenBy } = this.inFolder(dirname(path));
    if (hiddenBy) return hiddenBy;
    const treatments = checkers.map((checker) => checker?.treats(path, isFolder));
    if (treatments.includes("reads")) return undefined;
    return treatments.find((treatment) => typeof treatment === "object")?.excludedBy;
  }

  /** What holds for a file; without one, all that the project's folder has. Parts that give nothing are left out. */
  imports(path?: string): Imported[] {
    const { checkers } = this.inFolder(path === undefined ? this.root : dirname(path));
    return checkers
      .flatMap((checker) => checker?.imports(path) ?? [])
      .filter(({ path: _, ...parts }) => Object.values(parts).some((part) => part?.length));
  }

  /** What is wrong with the settings in the subfolders on the way to a file. It has no bearing on other files. */
  problemsAround(path: string): readonly string[] {
    return this.inFolder(dirname(path)).problems;
  }

  /** Whether typos or codespell is set up in the project's folder. They read names and strings too. */
  get readsCode(): boolean {
    const { checkers } = this.inFolder(this.root);
    return [TYPOS, CODESPELL].some((definition) => checkers[DEFINITIONS.indexOf(definition)]);
  }

  /** Whether a file that was made, changed or removed may hold settings. The reader knows the files that those name. */
  dependsOn(changed: string): boolean {
    return this.folders.has(dirname(changed)) && DEFINITIONS.some(({ names }) => names.test(basename(changed)));
  }

  private inFolder(path: string): InFolder {
    const known = this.folders.get(path) ?? this.read(path);
    this.folders.set(path, known);
    return known;
  }

  private read(path: string): InFolder {
    const { root, reader, repository } = this;
    const isTop = path === repository || path === dirname(path);
    const outer = isTop ? NOTHING : this.inFolder(dirname(path));
    const isSubfolder = !isWithin(path, root);
    // The settings that came with vendored code do not bring it back.
    const hiddenBy = isSubfolder && !isTop ? this.hiddenBy(path, true) : undefined;
    if (hiddenBy) return { ...outer, hiddenBy };
    if (path === root || (repository && !isSubfolder)) reader.watch(path);
    const listed = namesIn(path);
    const before = reader.problems.length;
    const checkers = DEFINITIONS.map((definition, at) => {
      const names = new Set(listed.filter((name) => definition.names.test(name)));
      // Outside a repository, nothing says that the folders above belong to the project, so the nearest settings win.
      const inherited = isSubfolder || repository ? outer.checkers[at] : undefined;
      const found = names.size > 0 ? definition.find({ path, names, reader }, inherited) : undefined;
      // Asking for the imports reads the word lists, so that their faults count as this folder's.
      found?.imports();
      return found ?? outer.checkers[at];
    });
    return { checkers, problems: isSubfolder ? [...outer.problems, ...reader.problems.splice(before)] : [] };
  }
}
