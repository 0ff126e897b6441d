import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isWithin } from "./files";

/** Saving a file takes several events, which are passed on together. */
const SETTLE_MS = 50;

/** Tells of changes to the entries of folders, also of folders that do not exist yet. It never polls. */
export class Watcher {
  private readonly wanted = new Set<string>();
  /** By the folder that is watched, which for a missing one is the nearest above it. */
  private readonly active = new Map<string, FSWatcher>();
  private readonly changed = new Set<string>();
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly onChange: (paths: string[]) => void) {}

  add(folder: string): void {
    if (this.closed || this.wanted.has(folder)) return;
    this.wanted.add(folder);
    this.arm(folder);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    for (const watcher of this.active.values()) watcher.close();
    this.active.clear();
  }

  private arm(folder: string): void {
    if (this.active.has(folder)) return;
    if (!existsSync(folder) && dirname(folder) !== folder) {
      this.arm(dirname(folder));
      return;
    }
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) => {
        if (name) this.note(join(folder, name));
        // The removal of the folder itself is reported under its own name.
        if (!name || name === basename(folder)) this.note(folder);
      });
      this.active.set(
        folder,
        watcher.on("error", () => this.note(folder)),
      );
    } catch {
      // The system has run out of watches, or forbids this one; the editor may still tell of changes.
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
    // A watch stays with a folder that is replaced, so it is set anew.
    for (const replaced of paths.filter((path) => this.active.has(path))) {
      for (const [folder, watcher] of this.active) {
        if (!isWithin(replaced, folder)) continue;
        watcher.close();
        this.active.delete(folder);
      }
    }
    for (const folder of this.wanted) this.arm(folder);
    this.onChange(paths);
  }
}
