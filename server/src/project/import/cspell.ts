import { basename } from "node:path";
import { findMatchingFileTypes } from "@cspell/filetypes";
import { GlobMatcher } from "cspell-glob";
import type { ConfigurationReader } from "../settings/configuration-reader";
import { LONGEST_GLOB } from "../settings/scope";
import { CspellFiles, type CspellSection, expand } from "./cspell-files";
import { globsIn, importsOf, lastSwitch, tablesIn } from "./cspell-imports";
import {
  type CheckerDefinition,
  type Imported,
  isDotted,
  type OtherChecker,
  stringsIn,
  type Treatment,
} from "./imported";

export const CSPELL: CheckerDefinition<Cspell> = {
  names: /^(?:\.?cspell\..*|package\.json|\.vscode|\.config)$/i,
  find(folder, outer) {
    if (lastSwitch(outer?.files ?? [], "noConfigSearch")?.isOn) return undefined;
    const files = new CspellFiles(folder);
    const [shared, ofEditor] = [files.shared(), files.ofEditor()];
    if (shared.length + ofEditor.length === 0) return undefined;
    const runsIn = outer?.runsIn ?? (shared.length > 0 ? folder.path : undefined);
    return new Cspell([...(outer?.files ?? []), ...ofEditor, ...shared], runsIn, folder.reader);
  },
};

type PathTest = (path: string) => boolean;

/** cspell adds the settings that are nearest to a file to those of the folder that it is run in. */
class Cspell implements OtherChecker {
  private readonly exclusions: readonly { readonly excludedBy: string; readonly matches: PathTest }[];
  private readonly takesBack: boolean;
  /** One for each file that has the setting `files`. */
  private readonly selections: readonly PathTest[];
  private readonly overrides: readonly { readonly section: CspellSection; readonly matches: PathTest }[];
  /** By the sections that hold. */
  private readonly known = new Map<string, readonly Imported[]>();
  private readonly numbers = new Map<CspellSection["values"], number>();

  constructor(
    readonly files: readonly CspellSection[],
    /** Undefined where only the editor's extension is set up, which goes through no folder. */
    readonly runsIn: string | undefined,
    private readonly reader: ConfigurationReader,
  ) {
    const having = (key: string) => files.filter(({ values }) => globsIn(values[key]).length > 0);
    const ignoring = having("ignorePaths");
    const negated = ignoring.flatMap((file) => globsOf(file, "ignorePaths")).filter(({ glob }) => glob.startsWith("!"));
    this.takesBack = negated.length > 0;
    this.exclusions = ignoring.map((file) => ({
      excludedBy: file.path,
      matches: matcher([...globsOf(file, "ignorePaths"), ...negated], "exclude"),
    }));
    this.selections = having("files").map((file) => matcher(globsOf(file, "files"), "include"));
    this.overrides = inner(files, "overrides").map((section) => ({
      section,
      matches: matcher(globsOf(section, "filename"), "exclude"),
    }));
  }

  treats(path: string, isFolder: boolean): Treatment {
    const exclusion = !(isFolder && this.takesBack) && this.exclusions.find(({ matches }) => matches(path));
    if (exclusion) return exclusion;
    const enabled = isFolder ? undefined : lastSwitch(this.sectionsFor(path), "enabled");
    if (enabled?.isOn === false) return { excludedBy: enabled.path };
    if (this.runsIn === undefined) return "passes";
    if (this.selections.length > 0)
      return isFolder || this.selections.some((selects) => selects(path)) ? "reads" : "passes";
    return isDotted(this.runsIn, path) && !lastSwitch(this.files, "enableGlobDot")?.isOn ? "passes" : "reads";
  }

  imports(path?: string): readonly Imported[] {
    const sections = this.sectionsFor(path);
    for (const { values } of sections) if (!this.numbers.has(values)) this.numbers.set(values, this.numbers.size);
    const key = sections.map(({ values }) => this.numbers.get(values)).join();
    const imports = this.known.get(key) ?? importsOf(sections, this.reader);
    this.known.set(key, imports);
    return imports;
  }

  /** The strongest comes last: the files, then their overrides, then the settings for any language, then for this one. */
  private sectionsFor(path?: string): CspellSection[] {
    const overrides = this.overrides.filter(({ matches }) => path === undefined || matches(path));
    const general = [...this.files, ...overrides.map(({ section }) => section)];
    const byLanguage = inner(general, "languageSettings");
    if (path === undefined || byLanguage.length === 0) return [...general, ...byLanguage];
    const last = (key: string) => general.findLast(({ values }) => values[key] !== undefined)?.values[key];
    const languages = listOf(last("languageId") ?? findMatchingFileTypes(basename(path)));
    const locales = localesOf(last("language") ?? "en");
    const holding = byLanguage.filter(({ values: { languageId = "*", local = "*", locale = local } }) => {
      const isForLocale = locale === "*" || localesOf(locale).some((one) => locales.includes(one));
      return isForLocale && isForLanguages(listOf(languageId), languages);
    });
    return [...general, ...holding];
  }
}

function inner(sections: readonly CspellSection[], key: string): CspellSection[] {
  return sections.flatMap((section) =>
    tablesIn(section.values[key]).map((values) => ({ ...section, values, notTaken: [] })),
  );
}

function listOf(value: unknown): string[] {
  return stringsIn(value).flatMap((text) => text.toLowerCase().match(/[^\s,;|]+/g) ?? []);
}

function localesOf(value: unknown): string[] {
  return listOf(value).map((locale) => locale.replace(/[^a-z]/g, ""));
}

/** A list that holds only entries such as "!markdown" stands for all other languages. */
function isForLanguages(listed: readonly string[], languages: readonly string[]): boolean {
  if (listed.some((id) => id === "*" || languages.includes(id))) return true;
  return listed.every((id) => id.startsWith("!") && !languages.includes(id.slice(1)));
}

function globsOf({ values, globRoot, home }: CspellSection, key: string): { glob: string; root: string }[] {
  return globsIn(values[key]).map(({ glob: written, root }) => {
    const [, not, variable, glob] = /^(!?)(\$\{(?:workspaceFolder|cwd)\})?(.*)$/s.exec(written) as RegExpExecArray;
    // cspell tries such a glob on the absolute path, where the names of the folders above the project would count.
    if (glob.startsWith("**")) return { glob: `${not}/${glob}`, root: home };
    return { glob: not + glob, root: variable ? home : typeof root === "string" ? expand(root, home, home) : globRoot };
  });
}

function matcher(globs: { glob: string; root: string }[], mode: "include" | "exclude"): PathTest {
  const library = new GlobMatcher(
    globs.filter(({ glob }) => /[^!\s]/.test(glob) && glob.length <= LONGEST_GLOB),
    { mode },
  );
  return (path) => library.match(path);
}
