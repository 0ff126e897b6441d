import { dirname, sep } from "node:path";
import { LRUCache } from "lru-cache";
import { formatOfName } from "../../prose/choose-format";
import type { ContextFiles } from "../../prose/context";
import { FORMATS } from "../../prose/formats";
import { isWithin, tryReadText } from "../disk/files";
import { namesIn } from "../settings/configuration-reader";

/** In UTF-16 units. */
const CAPACITY = 20_000_000;

/** The files that documents load as their context, read once for all documents. */
export class ContextFileCache {
  /** Goes up whenever a file that some context was made from has changed. */
  version = 0;
  private readonly texts = new LRUCache<string, { text?: string; encoding: string }>({
    maxSize: CAPACITY,
    sizeCalculation: ({ text }, path) => path.length + (text?.length ?? 0),
  });
  private readonly names = new Map<string, readonly string[]>();

  constructor(private readonly watch?: (folder: string) => void) {}

  /** No folder above `top` is listed. */
  files(top: string, encoding: string): ContextFiles {
    return {
      read: async (path) => {
        this.watch?.(dirname(path));
        const known = this.texts.get(path);
        const file = known?.encoding === encoding ? known : { text: tryReadText(path, encoding), encoding };
        this.texts.set(path, file);
        return file.text;
      },
      list: async (folder) => {
        if (!isWithin(top, folder)) return [];
        this.watch?.(folder);
        const names = this.names.get(folder) ?? namesIn(folder);
        this.names.set(folder, names);
        return names;
      },
    };
  }

  /** Takes note of a change to a file or to a whole folder, and tells whether it matters. */
  changed(path: string): boolean {
    const format = formatOfName(path);
    const isListed = format && FORMATS[format].loadContext && this.names.delete(dirname(path));
    const forgotten = [this.texts, this.names].flatMap((cache) =>
      [...cache.keys()].filter((key) => key === path || key.startsWith(path + sep)).map((key) => cache.delete(key)),
    );
    if (forgotten.length === 0 && !isListed) return false;
    this.version++;
    return true;
  }
}
