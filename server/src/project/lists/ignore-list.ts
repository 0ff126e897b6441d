import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type IgnoredPlaces, type PlaceEntry, PlaceList } from "../../check/ignored-places";
import { append } from "../../text/group";
import { isWithin, portablePath } from "../disk/files";
import { fileKey, type Ignored } from "./ignore-file";

/** A project's ignore file, with the entries of files that were moved or renamed since they were written. */
export class IgnoreList {
  private readonly lists = new Map<string, PlaceList>();
  /** The names in the ignore file that no file has any more. `byWord` gives those that have an entry for a word. */
  private gone?: { names: Set<string>; byWord: Map<string, string[]> };

  constructor(
    private readonly root: string,
    private readonly places: ReadonlyMap<string, ReadonlySet<string>>,
  ) {}

  /** Undefined where no entry can be about the file. */
  placesFor(path: string): IgnoredPlaces | undefined {
    if (this.places.size === 0) return undefined;
    const name = fileKey(portablePath(this.root, path));
    const own = this.places.has(name) ? this.list(name) : undefined;
    const { names, byWord } = this.findGone();
    if (names.size === 0 || !existsSync(path)) return own && { own };
    const moved = (word: string) =>
      (byWord.get(word) ?? []).map((former) => ({
        list: this.list(former),
        hasSameName: posix.basename(former) === posix.basename(name),
      }));
    return { own, moved };
  }

  /** The names that have entries and no file. */
  goneNames(): string[] {
    return [...this.findGone().names];
  }

  /** The words that the entries of those names are about. */
  goneWords(): string[] {
    return [...this.findGone().byWord.keys()];
  }

  /** The paths of the files that have entries. */
  presentPaths(): string[] {
    return [...this.places.keys()].flatMap((name) => this.pathOf(name) ?? []);
  }

  /** All its entries but these, which came from its `placesFor`. */
  entriesBut(kept: ReadonlySet<PlaceEntry>): Ignored[] {
    return [...this.places.keys()].flatMap((file) =>
      this.list(file).entries.flatMap((entry) => (kept.has(entry) ? [] : { file, place: entry.written })),
    );
  }

  /** Whether a change to this file or folder has brought or removed a file that has entries. */
  isStaleAfter(changed: string): boolean {
    const { gone, root } = this;
    if (!gone || !isWithin(root, changed)) return false;
    const prefix = fileKey(portablePath(root, changed));
    const isAffected = (name: string) => name === prefix || name.startsWith(`${prefix}/`);
    return [...this.places.keys()].some((name) => isAffected(name) && this.exists(name) === gone.names.has(name));
  }

  private findGone() {
    if (this.gone) return this.gone;
    const names = new Set([...this.places.keys()].filter((name) => !this.exists(name)));
    const byWord = new Map<string, string[]>();
    for (const name of names) for (const word of this.list(name).byWord.keys()) append(byWord, word, name);
    this.gone = { names, byWord };
    return this.gone;
  }

  private exists(name: string): boolean {
    return this.pathOf(name) !== undefined;
  }

  private pathOf(name: string): string | undefined {
    return [name, name.normalize("NFD")].map((spelling) => join(this.root, spelling)).find(existsSync);
  }

  private list(name: string): PlaceList {
    const list = this.lists.get(name) ?? new PlaceList(this.places.get(name) ?? []);
    this.lists.set(name, list);
    return list;
  }
}
