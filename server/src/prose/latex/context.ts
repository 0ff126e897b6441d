import { createHash } from "node:crypto";
import { dirname, extname, join, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import type { ContextFiles, ContextRequest, FormatContext } from "../context";
import { isEnglishName } from "../languages";
import { PastLimit } from "../limits";
import type { Definition } from "./definitions";
import { type MainLanguage, mainLanguage } from "./languages";
import { isLink, type Link, type Outline, outlineOf } from "./outline";
import type { LatexSettings } from "./settings";

/** What the settings and the other files of its document tell about one LaTeX file. */
export interface LatexContext extends FormatContext {
  /** Every path that was asked for, found or not: the context is stale when one of them changes. */
  readonly files: readonly string[];
  readonly settings: LatexSettings;
  /** In the order in which LaTeX meets them. */
  readonly definitions: readonly Definition[];
  /** The language in which the file starts, if its document declares one. */
  readonly language?: string;
}

/** What a file and all that it loads hold. */
interface LoadedFiles {
  readonly paths: ReadonlySet<string>;
  /** The open file's own are left to its current text. */
  readonly definitions: readonly Definition[];
  /** Of the open file. */
  readonly language?: string;
}

/** Paths asked for on behalf of one file. */
const MOST_FILES = 1000;
/** Files in one folder that are tried as the root. */
const MOST_CANDIDATES = 40;
const LIKELY_ROOT = /^(?:main|root|master|thesis|dissertation|book|paper|report|index)\b/i;

/** Each chapter of a book asks for all the others. */
const outlines = new LRUCache<string, { source: string; outline: Outline }>({
  maxSize: 8_000_000,
  sizeCalculation: ({ source }) => source.length + 1,
});

/** The context of a text that is no file, or whose neighbours are not read yet. */
export function latexContext(settings: LatexSettings = {}): LatexContext {
  return contextOf(settings, [], []);
}

/** Finds the root of a file, and learns from all that the two load. */
export async function loadLatexContext({ source, settings: all, location }: ContextRequest): Promise<LatexContext> {
  const settings = all.latex ?? {};
  if (!location) return latexContext(settings);
  const { path, files } = location;
  const search = new DocumentSearch(path, outlineWithinLimits(source), files);
  const document = await search.load(await search.findRoot());
  // A root that names its chapters through a macro does not lead to this file.
  const own = document.paths.has(path) ? undefined : await search.load(path);
  const definitions = [...document.definitions, ...(own?.definitions ?? [])];
  const related = [...document.paths].filter((other) => other !== path && extname(other) === ".tex");
  // A root that does not lead here may belong to another document, whose language must not hide this file.
  const language = own && search.isRootGuessed ? own.language : (own?.language ?? document.language);
  return { ...contextOf(settings, definitions, search.asked(), language), related };
}

/** A file past a limit teaches nothing. It is refused when it is read itself. */
function outlineWithinLimits(source: string): Outline {
  try {
    return outlineOf(source);
  } catch (error) {
    if (error instanceof PastLimit) return outlineOf("");
    throw error;
  }
}

function contextOf(
  settings: LatexSettings,
  definitions: readonly Definition[],
  files: string[],
  language?: string,
): LatexContext {
  const key = createHash("sha256").update(
    JSON.stringify([settings.commands ?? {}, settings.environments ?? {}, definitions, language]),
  );
  return { key: key.digest("base64url"), files, settings, definitions, language };
}

class DocumentSearch {
  /** Whether the root is only the one document around the file, and nothing connects the two. */
  isRootGuessed = false;
  private readonly known = new Map<string, Outline | undefined>();

  constructor(
    private readonly path: string,
    private readonly own: Outline,
    private readonly files: ContextFiles,
  ) {}

  asked(): string[] {
    return [...this.known.keys()];
  }

  async findRoot(): Promise<string> {
    const chain = [this.path];
    for (let file = this.path; ; chain.push(file)) {
      const link = (await this.outline(file))?.entries.filter(isLink).find(({ kind }) => kind === "root");
      const named = link && (await this.locate(link, [dirname(file)]));
      if (named && !chain.includes(named)) file = named;
      else return chain.length > 1 || this.own.standalone ? file : this.findIncluder();
    }
  }

  async load(root: string): Promise<LoadedFiles> {
    const paths = new Set<string>();
    const definitions: Definition[] = [];
    const mainLanguages: MainLanguage[] = [];
    let switched: string | undefined;
    /** Returns the language that the file leaves switched on. */
    const visit = async (file: string, base: string, inherited?: string): Promise<string | undefined> => {
      paths.add(file);
      const outline = await this.outline(file);
      if (file === this.path) switched = inherited;
      for (const one of outline?.mainLanguages ?? []) mainLanguages.push(one);
      let left: string | undefined;
      let own: string | undefined;
      for (const entry of outline?.entries ?? []) {
        if (!isLink(entry)) {
          if (file !== this.path) definitions.push(entry);
        } else if (entry.kind !== "root") {
          const found = await this.locate(entry, [base, dirname(root), dirname(file)]);
          if (!found || paths.has(found)) continue;
          // A switch of its own ends the one that an earlier input left.
          if (entry.language !== own) left = undefined;
          own = entry.language;
          const last = await visit(found, entry.kind === "import" ? dirname(found) : base, left ?? own ?? inherited);
          // A switch in an input may end with a group around it, so only one to English is believed beyond its file.
          if (last && isEnglishName(last)) left = last;
          if (file === this.path) switched = left ?? switched;
        }
      }
      return outline?.lastLanguage;
    };
    await visit(root, dirname(root));
    return { paths, definitions, language: switched ?? mainLanguage(mainLanguages) };
  }

  /** The nearest document that loads this file; failing that, the only document that there is around it. */
  private async findIncluder(): Promise<string> {
    const documents: string[] = [];
    for (let folder = dirname(this.path), last = ""; folder !== last; last = folder, folder = dirname(folder)) {
      const names = (await this.files.list(folder)).filter((name) => name.endsWith(".tex")).sort();
      names.sort((a, b) => Number(LIKELY_ROOT.test(b)) - Number(LIKELY_ROOT.test(a)));
      for (const name of names.slice(0, MOST_CANDIDATES)) {
        const candidate = join(folder, name);
        if (!(await this.outline(candidate))?.standalone) continue;
        if ((await this.load(candidate)).paths.has(this.path)) return candidate;
        documents.push(candidate);
      }
    }
    this.isRootGuessed = true;
    return documents.length === 1 ? documents[0] : this.path;
  }

  private async locate({ kind, path }: Link, folders: readonly string[]): Promise<string | undefined> {
    if (/[\\#\0]/.test(path)) return undefined;
    const complete = kind === "package" || extname(path) === ".tex";
    const names = complete ? [path] : extname(path) ? [`${path}.tex`, path] : [`${path}.tex`];
    for (const folder of new Set(folders)) {
      for (const name of names) {
        const file = resolve(folder, name);
        if (await this.outline(file)) return file;
      }
    }
    return undefined;
  }

  private async outline(file: string): Promise<Outline | undefined> {
    if (file === this.path) return this.own;
    if (!this.known.has(file) && this.known.size < MOST_FILES) {
      const source = await this.files.read(file);
      let entry = source === undefined ? undefined : outlines.get(file);
      if (source !== undefined && entry?.source !== source) {
        entry = { source, outline: outlineWithinLimits(source.replace(/\r\n?/g, "\n")) };
        outlines.set(file, entry);
      }
      this.known.set(file, entry?.outline);
    }
    return this.known.get(file);
  }
}
