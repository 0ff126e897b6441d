import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Checker } from "../check/checker";
import { Document, type DocumentOrigin } from "../check/document";
import { chooseFormat } from "../prose/choose-format";
import type { ContextFiles } from "../prose/context";
import { append } from "../text/group";
import { foldersUpFrom, isWithin, userWordList } from "./disk/files";
import { repositoryOf } from "./disk/git";
import { Watcher } from "./disk/watcher";
import { type ProjectLookup, ProjectView } from "./document-project";
import type { Ignored } from "./lists/ignore-file";
import { addIgnored, appendWord } from "./lists/writing";
import { ContextFileCache } from "./neighbours/context-files";
import { NameSearch } from "./neighbours/name-search";
import { TermIndex } from "./neighbours/term-index";
import { IGNORE_FILE, Project, SETTINGS_FILE, WORDS_FILE } from "./project";
import { Roots } from "./settings/roots";

export interface WorkspaceOptions {
  /** The editor's workspace folders, or the working directory; absolute. */
  readonly folders: readonly string[];
  /** Settings from the command line, which win over all others. */
  readonly flags?: unknown;
  /** Where vocabularies are kept between runs. */
  readonly cacheFolder?: string;
  /** A wrong setting or an unreadable list, as one line that names the file. Told once, and again if it comes back. */
  readonly onProblem?: (message: string) => void;
  /**
   * Makes it an editor's workspace: it watches the disk, its checks do not wait for a vocabulary, and this is called
   * whenever open documents should be checked again.
   */
  readonly onChange?: () => void;
}

/** Documents in their projects: what both front ends talk to. All paths are absolute. */
export class Workspace implements ProjectLookup {
  private readonly contextCache: ContextFileCache;
  private roots: Roots;
  /** By root and editor settings. */
  private readonly projects = new Map<string, Project>();
  private readonly indexes = new Map<string, TermIndex>();
  private readonly nameSearches = new Map<string, NameSearch>();
  private readonly watcher?: Watcher;
  private readonly closing = new AbortController();
  /** The problems of the projects as they are loaded now, and as they were before the last change. */
  private told = { now: new Set<string>(), before: new Set<string>() };

  constructor(
    readonly checker: Checker,
    private readonly options: WorkspaceOptions,
  ) {
    this.roots = new Roots(options.folders);
    if (options.onChange) this.watcher = new Watcher((paths) => this.changed(paths));
    this.contextCache = new ContextFileCache((folder) => this.watcher?.add(folder));
  }

  get isLive(): boolean {
    return this.watcher !== undefined;
  }

  get contextVersion(): number {
    return this.contextCache.version;
  }

  open(origin: DocumentOrigin): Document {
    if (this.watcher && origin.path !== undefined) {
      const root = this.roots.of(dirname(origin.path));
      // A settings file that appears in any of these starts a project of its own.
      for (const folder of foldersUpFrom(dirname(origin.path))) {
        this.watcher.add(folder);
        if (folder === root || !isWithin(root, folder)) break;
      }
    }
    const format = chooseFormat(origin.path, origin.languageId);
    return new Document(format, origin.path, this.checker, new ProjectView(this, origin, format));
  }

  /** The project of a file; without a path, that of the first folder. */
  project(path?: string, editorSettings?: unknown): Project {
    return this.projectAt(this.rootOf(path), editorSettings);
  }

  /** The vocabulary of a file's project. */
  index(path?: string): TermIndex | undefined {
    const root = this.rootOf(path);
    if (root === undefined) return undefined;
    const { folder, isWhole } = surroundingsOf(root, path);
    const key = JSON.stringify([root, folder]);
    const index =
      this.indexes.get(key) ??
      new TermIndex(folder, {
        checker: this.checker,
        project: () => this.projectAt(root),
        enters: (below) => isWhole && this.roots.of(below) === root,
        cacheFolder: this.options.cacheFolder,
        watch: (watched) => this.watcher?.add(watched),
        onChange: this.options.onChange,
        // A signal of its own, since all indexes may wait for git at once, and each then adds a listener.
        signal: AbortSignal.any([this.closing.signal]),
      });
    this.indexes.set(key, index);
    return index;
  }

  /** The search through all that may name a file's words: its whole repository, of which its project may be a part. */
  names(path?: string): NameSearch | undefined {
    const root = this.rootOf(path);
    if (root === undefined) return undefined;
    const repository = repositoryOf(root);
    const top = repository === undefined || isWithin(repository, homedir()) ? root : repository;
    const { folder, isWhole } = surroundingsOf(top, path);
    const key = JSON.stringify([folder, isWhole]);
    const search =
      this.nameSearches.get(key) ??
      new NameSearch(folder, {
        isLive: this.isLive,
        entersFolders: isWhole,
        encoding: () => this.projectAt(root).settings.encoding,
        formatSettings: () => this.projectAt(root).formatSettings,
      });
    this.nameSearches.set(key, search);
    return search;
  }

  /** Where nothing marks the project's folder, a chapter's root file is looked for up to two folders above it. */
  contextFiles(path: string): ContextFiles {
    const top = this.roots.marked(dirname(path)) ?? join(path, "../../..");
    return this.contextCache.files(top, this.project(path).settings.encoding);
  }

  /** Undefined for the project's list of untitled text outside any workspace. */
  wordListPath(list: "project" | "user", path?: string): string | undefined {
    const root = this.rootOf(path);
    return list === "user" ? userWordList() : root && join(root, WORDS_FILE);
  }

  /** Adds a word or a phrase for the file at `path`. Throws an error whose message is for the writer. */
  addWord(list: "project" | "user", word: string, path?: string): void {
    const file = this.wordListPath(list, path);
    if (!file) throw new Error("This text belongs to no project, so it has no project word list");
    appendWord(file, word, list === "project" ? dirname(file) : undefined);
    this.changed([file]);
  }

  /** Adds findings to the ignore files of their projects, and gives the paths of those. Throws like `addWord`. */
  async ignore(findings: readonly { readonly path: string; readonly place: string }[]): Promise<string[]> {
    const byRoot = new Map<string, Ignored[]>();
    for (const { path, place } of findings) {
      append(byRoot, this.roots.of(dirname(path)), { file: this.project(path).nameOf(path), place });
    }
    for (const [root, additions] of byRoot) await addIgnored(join(root, IGNORE_FILE), additions, root);
    const files = Array.from(byRoot.keys(), (root) => join(root, IGNORE_FILE));
    this.changed(files);
    return files;
  }

  setFolders(folders: readonly string[]): void {
    this.reload(folders);
    for (const index of this.indexes.values()) index.changed();
    this.options.onChange?.();
  }

  /** Takes note of files that were made, changed or removed. An editor's own events may be passed on too. */
  changed(paths: readonly string[]): void {
    const movesRoots = paths.some((path) => [SETTINGS_FILE, ".git"].includes(basename(path)));
    const projects = [...this.projects.values()];
    const reloads = movesRoots || paths.some((path) => projects.some((project) => project.dependsOn(path)));
    if (reloads) this.reload(this.roots.folders);
    for (const index of this.indexes.values()) {
      if (movesRoots) index.changed();
      else for (const path of paths) index.changed(path);
    }
    const changesContext = paths.filter((path) => this.contextCache.changed(path)).length > 0;
    if (reloads || changesContext) this.options.onChange?.();
  }

  /** Stops watching and indexing. */
  close(): void {
    this.closing.abort();
    this.watcher?.close();
  }

  private rootOf(path?: string): string | undefined {
    const folder = path === undefined ? this.roots.folders[0] : dirname(path);
    return folder && this.roots.of(folder);
  }

  private projectAt(root: string | undefined, editorSettings?: unknown): Project {
    const key = JSON.stringify([root, editorSettings]);
    const known = this.projects.get(key);
    if (known) return known;
    const project = new Project(root, editorSettings, this.options.flags, (folder) => this.watcher?.add(folder));
    this.projects.set(key, project);
    for (const problem of project.problems) {
      if (!this.told.now.has(problem) && !this.told.before.has(problem)) this.options.onProblem?.(problem);
      this.told.now.add(problem);
    }
    return project;
  }

  private reload(folders: readonly string[]): void {
    if (this.projects.size > 0) this.told = { now: new Set(), before: this.told.now };
    this.projects.clear();
    this.roots = new Roots(folders);
  }
}

/**
 * The folder whose files bear on a text, and whether its subfolders do too. A home folder holds too much that has no
 * bearing on it, and a stray file has nothing to do with the project that it is checked from.
 */
function surroundingsOf(root: string, path?: string): { folder: string; isWhole: boolean } {
  const isWhole = !isWithin(root, homedir()) && (path === undefined || isWithin(root, path));
  return { folder: isWhole || path === undefined ? root : dirname(path), isWhole };
}
