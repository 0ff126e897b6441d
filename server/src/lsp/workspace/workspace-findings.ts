import { existsSync } from "node:fs";
import { basename } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { discover } from "../../project/discover";
import { foldersUpFrom, isWithin } from "../../project/disk/files";
import { isFolder } from "../../project/disk/watcher";
import { uriOf } from "../editor/uris";
import { ClosedFiles, type ClosedFilesHost } from "./closed-files";

/**
 * Checking in the background runs without a break for this long. After that it rests `REST_FACTOR` times as long as it
 * works.
 */
const FULL_SPEED_MS = 2_000;
const REST_FACTOR = 3;

/** Keeps the findings of a check of the workspace true, as files, settings and terms change. */
export class WorkspaceFindings {
  readonly files: ClosedFiles;
  /** The workspace folders that have been checked. */
  private folders: readonly string[] = [];
  /**
   * The files that the last search found, each with its workspace folder. After a cancelled check, `files` holds fewer.
   */
  private found = new Map<string, string>();
  private mustSearch = false;
  /** Paths that have changed on disk, and have not been looked at yet. */
  private readonly touched = new Set<string>();
  /**
   * The files to check again. `edited` ones have changed on disk and go first; for `outdated` ones, settings or terms
   * have changed.
   */
  private readonly edited = new Set<string>();
  private outdated = new Set<string>();
  /**
   * Files that have started a search which did not find them. A log that git ignores must not start a search each time
   * that it is written.
   */
  private readonly searchedFor = new Set<string>();
  private isWorking = false;

  constructor(
    private readonly around: ClosedFilesHost,
    private readonly signal: AbortSignal,
  ) {
    this.files = new ClosedFiles(around);
  }

  /** Finds the files of these workspace folders, each with its folder, and forgets all others. */
  async search(folders: readonly string[], signal: AbortSignal) {
    const { editor, engine } = this.around;
    const found = new Map<string, string>();
    const failures: { path: string; message: string }[] = [];
    // Folders may nest, and the innermost one's settings hold.
    for (const folder of folders.toSorted((a, b) => a.length - b.length)) {
      const editorSettings = await editor.settings.of(uriOf(folder));
      const discovery = await discover(await engine.workspace(), [folder], { editorSettings, signal });
      for (const { path } of discovery.files) found.set(path, folder);
      failures.push(...discovery.failures);
    }
    for (const path of this.files.paths()) if (!found.has(path)) this.files.forget(path);
    const added = [...found].filter(([path, folder]) => this.found.get(path) !== folder);
    for (const path of found.keys()) this.searchedFor.delete(path);
    this.folders = folders;
    this.found = found;
    return { found, added, failures };
  }

  /** Settings, word lists, terms or macros have changed, so any file may read differently, or no longer be checked. */
  allChanged(): void {
    if (this.folders.length === 0) return;
    this.mustSearch = true;
    this.outdated = new Set(this.files.paths());
    void this.work();
  }

  /** Takes note of files and folders that were made, changed or removed. */
  pathsChanged(paths: readonly string[]): void {
    if (this.folders.length === 0) return;
    for (const path of paths) this.touched.add(path);
    void this.work();
  }

  /** Checks a file that the editor has closed as it is on disk, ahead of other work in the background. */
  closed(path: string): void {
    this.files.check(path, this.signal).catch(() => {});
  }

  private async work(): Promise<void> {
    if (this.isWorking) return;
    this.isWorking = true;
    const began = performance.now();
    while (!this.signal.aborted && (this.mustSearch || this.touched.size + this.edited.size + this.outdated.size > 0)) {
      const start = performance.now();
      // A file that cannot be checked has lost its findings, and the next check of the workspace says why.
      await this.step().catch(() => {});
      const mayRest = start - began > FULL_SPEED_MS && this.edited.size === 0;
      const rest = Math.min(REST_FACTOR * (performance.now() - start), FULL_SPEED_MS);
      await (mayRest ? setTimeout(rest, undefined, { ref: false }) : setImmediate());
    }
    this.isWorking = false;
  }

  private async step(): Promise<void> {
    if (this.touched.size > 0) return this.sortTouched();
    if (this.mustSearch) {
      this.mustSearch = false;
      const remaining = this.folders.filter((folder) => this.around.engine.folders.includes(folder));
      for (const [path, folder] of (await this.search(remaining, this.signal)).added) {
        this.files.follow(path, folder);
        this.edited.add(path);
      }
      return;
    }
    const [path] = this.edited.size > 0 ? this.edited : this.outdated;
    this.edited.delete(path);
    this.outdated.delete(path);
    await this.files.check(path, this.signal);
  }

  private async sortTouched(): Promise<void> {
    const paths = new Set(this.touched);
    this.touched.clear();
    for (const path of this.found.keys()) {
      if (!foldersUpFrom(path).some((changed) => paths.has(changed))) continue;
      if (this.files.has(path)) this.edited.add(path);
      this.mustSearch ||= !existsSync(path);
    }
    for (const path of paths) this.mustSearch ||= !this.found.has(path) && (await this.mayBringFiles(path));
  }

  /** A search takes seconds in a large workspace, so a build's output must not start one. */
  private async mayBringFiles(path: string): Promise<boolean> {
    const { editor, engine } = this.around;
    if (basename(path) === ".gitignore" || isFolder(path)) return true;
    for (const folder of this.folders.filter((checked) => isWithin(checked, path))) {
      const editorSettings = await editor.settings.of(uriOf(folder));
      const project = (await engine.workspace()).project(path, editorSettings);
      if (project.checks(path) || project.checksCode(path)) return this.isFirstSight(path);
    }
    return false;
  }

  private isFirstSight(path: string): boolean {
    if (this.searchedFor.has(path) || !existsSync(path)) return false;
    this.searchedFor.add(path);
    return true;
  }
}
