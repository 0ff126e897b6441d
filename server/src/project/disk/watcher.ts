import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { foldersUpFrom } from "./files";

/** Saving a file takes several events, which are passed on together. */
const SETTLE_MS = 50;

/** Tells of changes to the entries of folders, also of folders that do not exist yet. It never polls. */
export class Watcher {
  private readonly wanted = new Set<string>();
  /** The folders whose entries are told of, by `key`. For a missing folder, that is the nearest above it. */
  private readonly covered = new Map<string, string>();
  /** By `key`. */
  private readonly watches = new Map<string, { readonly watcher: FSWatcher; readonly recursive: boolean }>();
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private closed = false;

  /** On Windows, a watched folder keeps those above it from being renamed, so only the outermost ones are watched. */
  constructor(
    private readonly onChange: (paths: string[]) => void,
    private readonly isWindows = process.platform === "win32",
  ) {}

  add(folder: string): void {
    if (this.closed || this.wanted.has(folder)) return;
    this.wanted.add(folder);
    this.cover(folder);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    for (const key of this.watches.keys()) this.stop(key);
  }

  private key(path: string): string {
    return this.isWindows ? path.toLowerCase() : path;
  }

  private cover(wanted: string): void {
    const folder = foldersUpFrom(wanted).find((path) => this.covered.has(this.key(path)) || existsSync(path));
    if (folder === undefined || this.covered.has(this.key(folder))) return;
    if (this.isWindows ? this.watchOutermost(folder) : this.start(folder, false)) {
      this.covered.set(this.key(folder), folder);
    }
  }

  private watchOutermost(folder: string): boolean {
    const outer = foldersUpFrom(folder).find((path) => this.watches.has(this.key(path)));
    if (outer !== undefined) return this.watches.get(this.key(outer))?.recursive || this.start(outer, true);
    const inner = [...this.watches.keys()].filter((key) => foldersUpFrom(key).includes(this.key(folder)));
    if (!this.start(folder, inner.length > 0)) return false;
    for (const key of inner) this.stop(key);
    return true;
  }

  /** Replaces the folder's watch, and tells whether the system allowed it. */
  private start(folder: string, recursive: boolean): boolean {
    try {
      const watcher = watch(folder, { persistent: false, recursive }, (event, name) => {
        if (name) this.heard(join(folder, name), event);
        // The removal of the folder itself is reported under its own name, and a flood of changes under none.
        if (!name || name === basename(folder)) this.note(folder);
      });
      watcher.on("error", () => this.note(folder));
      this.stop(this.key(folder));
      this.watches.set(this.key(folder), { watcher, recursive });
      return true;
    } catch {
      // The system has run out of watches, or forbids this one; the editor may still tell of changes.
      return false;
    }
  }

  private stop(key: string): void {
    this.watches.get(key)?.watcher.close();
    this.watches.delete(key);
  }

  private heard(path: string, event: "change" | "rename"): void {
    const folder = this.covered.get(this.key(dirname(path)));
    // Windows says that a folder has changed whenever one of its entries has.
    if (folder !== undefined && !(this.isWindows && event === "change" && isFolder(path))) {
      this.note(join(folder, basename(path)));
    }
  }

  private note(path: string): void {
    this.changed.add(path);
    this.timer ??= setTimeout(() => this.flush(), SETTLE_MS).unref();
  }

  private flush(): void {
    const paths = [...this.changed];
    this.changed.clear();
    this.timer = undefined;
    // A watch stays with a folder that is moved or replaced, so it is set anew.
    const replaced = new Set(paths.map((path) => this.key(path)));
    for (const key of this.covered.keys()) {
      if (!foldersUpFrom(key).some((path) => replaced.has(path))) continue;
      this.covered.delete(key);
      this.stop(key);
    }
    for (const folder of this.wanted) this.cover(folder);
    this.onChange(paths);
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
