import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DiskCache } from "../../check/cache/disk-cache";
import { memoize } from "../../check/cache/memo";
import type { Checker } from "../../check/checker";
import { TimeSlice } from "../../check/scheduling";
import { usesInProse } from "../../check/vocabulary/prose-uses";
import { type Terms, TermTable, type TermUse } from "../../check/vocabulary/terms";
import { formatOfName } from "../../prose/choose-format";
import { FORMATS } from "../../prose/formats";
import { isWithin, stampOf, tryReadText } from "../disk/files";
import { walk } from "../disk/walk";
import type { Project } from "../project";
import { proseOfSavedFile } from "./saved-prose";
import { termSums } from "./term-sums";

/** Files are indexed in order of path, until one of these limits is reached. */
const MOST = { folders: 20_000, files: 20_000, bytes: 100_000_000, uses: 1_500_000, spellings: 300_000 };
/** A larger file would hold up typing while it is parsed. */
const LARGEST_FILE_BYTES = 2_000_000;
/** The system limits how many folders can be watched. For further ones, we rely on the editor's own notifications. */
const MOST_WATCHED_FOLDERS = 1_000;

interface IndexedFile {
  /** Changes when the file does. */
  readonly stamp: string;
  readonly uses: readonly TermUse[];
}

export interface IndexOptions {
  readonly checker: Checker;
  /** As it stands on disk, without any editor's settings, so that editors and CI learn the same terms. */
  readonly project: () => Project;
  readonly enters: (folder: string) => boolean;
  readonly cacheFolder?: string;
  readonly watch?: (folder: string) => void;
  readonly onChange?: () => void;
  readonly signal: AbortSignal;
}

/** The terms of the saved documents and bibliographies in a folder. */
export class TermIndex {
  private entries = new Map<string, IndexedFile>();
  private table?: TermTable;
  private sums?: ReturnType<typeof termSums>;
  private settingsKey?: string;
  private work?: Promise<void>;
  /** The files to read again, or "all" to look for files anew. */
  private stale: Set<string> | "all" = "all";

  constructor(
    private readonly folder: string,
    private readonly options: IndexOptions,
  ) {}

  /** Starts the work if need be, and resolves when the index is up to date. Never rejects. */
  ready(): Promise<void> {
    this.work ??= this.update();
    return this.work;
  }

  /** Changes with the terms; undefined until they are first known. */
  get version(): object | undefined {
    return this.table;
  }

  /** The terms as they are now, without the saved text of the file at `path` unless only a part of that is open. */
  terms(path: string | undefined, isPart: boolean): Terms | undefined {
    const { table, sums } = this;
    if (!table || !sums) return undefined;
    const own = new Set(path === undefined || isPart ? [] : this.entries.get(path)?.uses);
    return {
      uses: memoize((term) => sums(term, own)),
      near: memoize((term) => table.near(term)),
      holdsDocument: isPart,
    };
  }

  /** Takes note of a change on disk, to a path or to the settings. */
  changed(path?: string): void {
    if (!this.work || (path !== undefined && !isWithin(this.folder, path))) return;
    const isIdle = this.stale !== "all" && this.stale.size === 0;
    if (path !== undefined && this.entries.has(path)) {
      if (this.stale !== "all") this.stale.add(path);
    } else if (path === undefined || this.mayBringFiles(path)) {
      this.stale = "all";
    } else {
      return;
    }
    if (isIdle) this.work = this.work.then(() => this.update());
  }

  private mayBringFiles(path: string): boolean {
    if (basename(path) === ".gitignore" || isSource(this.options.project(), path)) return true;
    const stats = stampOf(path);
    return stats ? stats.isFolder : [...this.entries.keys()].some((file) => file.startsWith(path));
  }

  private async update(): Promise<void> {
    const { stale } = this;
    this.stale = new Set();
    const { checker, cacheFolder, signal, onChange } = this.options;
    const project = this.options.project();
    const settingsKey = JSON.stringify([project.formatSettings, project.settings.encoding]);
    // Each save of a document would add an entry that is seldom asked for again.
    const isCached = cacheFolder !== undefined && stale === "all";
    const cache = isCached ? new DiskCache(join(cacheFolder, "terms-3"), checker.fingerprint + settingsKey) : undefined;
    const known = settingsKey === this.settingsKey ? this.entries : new Map<string, IndexedFile>();
    const entries = new Map(stale === "all" ? [] : known);
    const slice = new TimeSlice(signal);
    const spellings = new Set<string>();
    let [bytes, useCount] = [0, 0];
    try {
      for await (const path of stale === "all" ? this.sources(project) : stale) {
        const stats = stampOf(path);
        entries.delete(path);
        if (!stats || stats.size > LARGEST_FILE_BYTES) continue;
        bytes += stats.size;
        if (bytes > MOST.bytes || entries.size >= MOST.files) break;
        const before = known.get(path);
        const uses = before?.stamp === stats.stamp ? before.uses : await this.usesIn(path, project, slice, cache);
        useCount += uses.length;
        for (const { spelling } of uses) spellings.add(spelling);
        if (useCount > MOST.uses || spellings.size > MOST.spellings) break;
        const isSame = before !== undefined && isDeepStrictEqual(before.uses, uses);
        entries.set(path, { stamp: stats.stamp, uses: isSame ? before.uses : uses });
      }
    } catch {
      if (signal.aborted) return;
    }
    const differs =
      entries.size !== this.entries.size ||
      [...entries].some(([path, { uses }]) => this.entries.get(path)?.uses !== uses);
    this.entries = entries;
    this.settingsKey = settingsKey;
    if (differs || !this.table) {
      this.table = new TermTable();
      this.sums = termSums(this.table);
      for (const { uses } of entries.values()) this.table.add(uses);
      onChange?.();
    }
    cache?.save();
  }

  private async *sources(project: Project): AsyncGenerator<string> {
    const { enters, watch, signal } = this.options;
    let folders = 0;
    watch?.(this.folder);
    const found = walk(this.folder, {
      enters: (folder) => {
        if (++folders > MOST.folders || !enters(folder) || project.scope.prunes(project.nameOf(folder))) return false;
        if (folders <= MOST_WATCHED_FOLDERS) watch?.(folder);
        return true;
      },
      signal,
    });
    // A link would count a document twice.
    for await (const { path, isLink } of found) if (!isLink && isSource(project, path)) yield path;
  }

  private async usesIn(path: string, project: Project, slice: TimeSlice, cache?: DiskCache): Promise<TermUse[]> {
    if (slice.isOver) await slice.next();
    const text = tryReadText(path, project.settings.encoding) ?? "";
    const format = formatOfName(path) ?? "text";
    const question = `${format} ${text}`;
    const cached = cache?.get(question) as TermUse[] | undefined;
    if (cached) return cached;
    const prose = await proseOfSavedFile(text, format, project.formatSettings);
    const uses = await usesInProse(prose, this.options.checker.wordFacts, slice);
    cache?.set(question, uses);
    // A list that was pushed to keeps spare room, which would double the size of the index.
    return uses.map((use) => ({ ...use, contexts: use.contexts.slice() }));
  }
}

function isSource(project: Project, path: string): boolean {
  const format = formatOfName(path);
  const use = format && FORMATS[format].use;
  // Parsing all of a project's code would cost far more than checking the few files that are open or changed.
  if (use === "comments") return false;
  return use === "evidence" ? !project.scope.ignores(project.nameOf(path)) : project.checks(path);
}
