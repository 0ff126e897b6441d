import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin } from "../disk/files";
import { SETTINGS_FILE } from "../project";

/** Finds the folder of a file's project. It remembers what it saw on disk, so make a new one after a change. */
export class Roots {
  private readonly nearest = new Map<string, string | undefined>();

  /** `folders` are the editor's workspace folders, or the working directory. */
  constructor(readonly folders: readonly string[]) {}

  /** The nearest folder with a settings file, else the repository's root, else the workspace folder. */
  of(folder: string): string {
    const around = this.folders.filter((open) => isWithin(open, folder)).sort((a, b) => b.length - a.length);
    return this.marked(folder) ?? around[0] ?? this.folders[0] ?? folder;
  }

  /** The project's folder if a settings file or a repository marks it; undefined otherwise. */
  marked(folder: string): string | undefined {
    return this.holding(SETTINGS_FILE, folder) ?? this.holding(".git", folder);
  }

  private holding(name: string, folder: string): string | undefined {
    const path = join(folder, name);
    if (!this.nearest.has(path)) {
      const parent = dirname(folder);
      this.nearest.set(path, existsSync(path) ? folder : parent === folder ? undefined : this.holding(name, parent));
    }
    return this.nearest.get(path);
  }
}
