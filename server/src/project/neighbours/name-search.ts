import { basename } from "node:path";
import { LRUCache } from "lru-cache";
import { lettersOf, SourceLetters, type Wording } from "../../check/fixes/names";
import { TimeSlice } from "../../check/scheduling";
import { chooseFormat, isGuessedFile } from "../../prose/choose-format";
import type { FormatSettings } from "../../prose/settings";
import { portablePath, stampOf, tryReadText } from "../disk/files";
import { walk } from "../disk/walk";
import { IGNORE_FILE } from "../project";
import { proseOfSavedFile } from "./saved-prose";

/** In UTF-16 units of source: how much is kept of the files that had to be parsed. */
const PARSED_CAPACITY = 30_000_000;
/** An editor asks in bursts, and the letters of a large project are not worth keeping between them. */
const KEPT_MS = 60_000;

interface SearchedFile {
  readonly path: string;
  /** Changes when the file does. */
  readonly stamp?: string;
  /** The letters of its path and then of its text. A buffer lies outside the heap, and is quick to search. */
  readonly letters: Buffer;
}

/** The files as one walk found them, with the ones that hold each word that has been asked about. */
interface Listing {
  readonly files: ReadonlyMap<string, SearchedFile>;
  readonly byWord: Map<string, readonly SearchedFile[]>;
}

export interface NameSearchOptions {
  /** Whether files may change between two searches, as they do under an editor. */
  readonly isLive: boolean;
  readonly entersFolders: boolean;
  readonly encoding: () => string;
  readonly formatSettings: () => FormatSettings;
}

/**
 * Finds wordings outside the prose of all files below a folder, of any type and whatever the settings ignore. Nothing is
 * read until a fix is about to be made, and a file is parsed only if it holds the wording.
 */
export class NameSearch {
  private listing?: Promise<Listing>;
  private forgetting?: NodeJS.Timeout;
  private readonly parsed = new LRUCache<SearchedFile, Promise<SourceLetters[]>>({
    maxSize: PARSED_CAPACITY,
    sizeCalculation: (_parsed, { letters }) => letters.length + 1,
  });

  constructor(
    private readonly folder: string,
    private readonly options: NameSearchOptions,
  ) {}

  /** For each group, whether one of its wordings is found. Of the file `except`, only the path is searched. */
  async find(groups: readonly (readonly Wording[])[], except?: string): Promise<boolean[]> {
    const listing = await this.currentListing();
    const slice = new TimeSlice();
    const found: boolean[] = [];
    for (const wordings of groups) {
      if (slice.isOver) await slice.next();
      let isNamed = false;
      for (const wording of wordings) isNamed ||= await this.isNamed(wording, listing, except);
      found.push(isNamed);
    }
    return found;
  }

  private async isNamed(wording: Wording, { files, byWord }: Listing, except?: string): Promise<boolean> {
    const { before, word, after } = wording;
    const holders = byWord.get(word) ?? [...files.values()].filter(({ letters }) => letters.includes(word));
    byWord.set(word, holders);
    for (const file of holders) {
      if (!file.letters.includes(before + word + after)) continue;
      const sources = file.path === except ? [this.lettersOfPath(file.path)] : await this.parse(file);
      if (sources.some((source) => source.names(wording))) return true;
    }
    return false;
  }

  private currentListing(): Promise<Listing> {
    if (!this.options.isLive) {
      this.listing ??= this.list();
      return this.listing;
    }
    clearTimeout(this.forgetting);
    this.forgetting = setTimeout(() => {
      this.listing = undefined;
      this.parsed.clear();
    }, KEPT_MS).unref();
    this.listing = this.list(this.listing);
    return this.listing;
  }

  private async list(earlier?: Promise<Listing>): Promise<Listing> {
    const known = (await earlier)?.files;
    const files = new Map<string, SearchedFile>();
    for await (const { path, isLink } of walk(this.folder, { enters: () => this.options.entersFolders })) {
      // The ignore file quotes the prose, and names nothing.
      if (basename(path) === IGNORE_FILE) continue;
      const stamp = isLink ? undefined : stampOf(path)?.stamp;
      const before = known?.get(path);
      files.set(path, before && before.stamp === stamp ? before : this.read(path, stamp));
    }
    return { files, byWord: new Map() };
  }

  /** A link has no stamp. Only its path counts, since its text is another file's. */
  private read(path: string, stamp?: string): SearchedFile {
    const text = (stamp && tryReadText(path, this.options.encoding())) ?? "";
    return { path, stamp, letters: Buffer.from(lettersOf(`${portablePath(this.folder, path)} ${text}`)) };
  }

  private parse(file: SearchedFile): Promise<SourceLetters[]> {
    const { path, stamp } = file;
    const parse = async () => {
      const [text, format] = [(stamp && tryReadText(path, this.options.encoding())) ?? "", chooseFormat(path)];
      const formatSettings = this.options.formatSettings();
      const prose = isGuessedFile(format, path) ? undefined : await proseOfSavedFile(text, format, formatSettings);
      return [this.lettersOfPath(path), new SourceLetters(text, prose?.paragraphs ?? [])];
    };
    const parsed = this.parsed.get(file) ?? parse();
    this.parsed.set(file, parsed);
    return parsed;
  }

  private lettersOfPath(path: string): SourceLetters {
    return new SourceLetters(portablePath(this.folder, path), []);
  }
}
