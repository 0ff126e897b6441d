import { existsSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { portablePath, readLeniently } from "./files";

/** The rules of the `.gitignore` files around a folder, for where git itself cannot be asked. */
export class GitIgnore {
  /** The outermost first. */
  constructor(private readonly levels: readonly { readonly folder: string; readonly rules: Ignore }[] = []) {}

  /** The rules that hold inside a folder that is entered. */
  inside(folder: string, onUnreadable?: (path: string, cause: string) => void): GitIgnore {
    // The library would go on ignoring all that lies in a folder which a nearer file has taken back.
    const levels = this.levels.map((level) => {
      const name = `${portablePath(level.folder, folder)}/`;
      if (!level.rules.ignores(name)) return level;
      return { ...level, rules: rulesOf([level.rules, `!/${name.replace(/[\\*?[\]]/g, "\\$&")}`]) };
    });
    const paths = [".git/info/exclude", ".gitignore"].map((name) => join(folder, name)).filter(existsSync);
    const texts = paths.flatMap((path) => {
      try {
        return readLeniently(path);
      } catch (error) {
        onUnreadable?.(path, (error as Error).message);
        return [];
      }
    });
    return new GitIgnore(texts.length > 0 ? [...levels, { folder, rules: rulesOf(texts) }] : levels);
  }

  /** The nearest file that has a rule for the path decides. */
  ignores(path: string, isFolder: boolean): boolean {
    for (const { folder, rules } of this.levels.toReversed()) {
      const { ignored, unignored } = rules.test(portablePath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

function rulesOf(parts: readonly (string | Ignore)[]): Ignore {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const part of parts) rules.add(part);
  return rules;
}
