import { OTHER_LANGUAGES } from "../languages";
import { Lookahead } from "../lookahead";
import { DEFINER, type Definition, parseDefinition } from "./definitions";
import { LANGUAGE_SETTER, languageNameAt, type MainLanguage, mainLanguageAt } from "./languages";
import { Syntax } from "./syntax";

/** A file that another one names. An import's `path` starts with the folder that its own inputs are relative to. */
export interface Link {
  readonly kind: "root" | "input" | "import" | "package";
  readonly path: string;
  /** The language that the file has switched to where it names the other one. */
  readonly language?: string;
}

/** What one file tells the other files of its document. */
export interface Outline {
  /** Whether it has a `\documentclass` of its own. */
  readonly standalone: boolean;
  /** In the order of the source. */
  readonly entries: readonly (Definition | Link)[];
  readonly mainLanguages: readonly MainLanguage[];
  /** The language that it switches to for good, also for what follows it in its document. */
  readonly lastLanguage?: string;
}

const LOADER =
  "documentclass|LoadClass|usepackage|RequirePackage|input|include|subfile|(?:sub)?(?:import|inputfrom|includefrom)";
const SWITCH = String.raw`selectlanguage\b|begin\{(?:otherlanguage\*?|(${OTHER_LANGUAGES.join("|")}|english))\}`;
const LANDMARK = new RegExp(
  String.raw`\\(?:[\\%]|(?:(${DEFINER})|(${LOADER})|(${LANGUAGE_SETTER}))(?![a-zA-Z@])|(${SWITCH}))|%.*`,
  "g",
);
const MAGIC_ROOT = /^%\s*!\s*TEX\s+root\s*=\s*(.*\S)|^\s*%+ *TeX-master: *"(.+)"/i;
const LOADED = /\*?\s*(?:\[([^\]]{0,2000})\]\s*)?\{([^{}]{0,2000})\}(?:\{([^{}]{0,500})\})?|[ \t]+([\w./-]+)/y;

/** Of one file. The largest packages have a few thousand. */
const MOST_ENTRIES = 50_000;

/** One quick pass that finds definitions wherever they stand, also in conditionals and hooks. */
export function outlineOf(source: string): Outline {
  const ahead = new Lookahead(source);
  const syntax = new Syntax(ahead);
  const entries: (Definition | Link)[] = [];
  const mainLanguages: MainLanguage[] = [];
  const switches: { name: string; end: number }[] = [];
  const languageAt = (offset: number) => {
    while ((switches.at(-1)?.end ?? Infinity) < offset) switches.pop();
    return switches.at(-1)?.name;
  };
  let standalone = false;
  for (let at = 0, mark = ahead.match(LANDMARK, 0); mark; mark = ahead.match(LANDMARK, at)) {
    if (entries.length + mainLanguages.length + switches.length > MOST_ENTRIES) break;
    const [text, definer, loader, setter, switcher, environment] = mark;
    at = mark.index + text.length;
    const main = (loader ?? setter) && mainLanguageAt(syntax, loader ?? setter, at);
    if (main) mainLanguages.push(main);
    if (switcher) {
      const name = environment ?? languageNameAt(syntax, at);
      if (name) switches.push({ name, end: environment ? syntax.groupEnd(at) : syntax.languageEnd(at, name) });
    } else if (definer) {
      const { definition, end } = parseDefinition(syntax, definer, at, source.length);
      if (definition) entries.push(definition);
      at = end;
    } else if (loader) {
      const [, option = "", first, second = "", bare] = ahead.match(LOADED, at) ?? [];
      const names = (first ?? bare ?? "").replace(/%.*/g, "").trim();
      if (loader === "documentclass" && names === "subfiles") entries.push({ kind: "root", path: option.trim() });
      else if (names) {
        standalone ||= loader === "documentclass";
        const language = languageAt(at);
        entries.push(...linksOf(loader, names, second).map((link) => ({ ...link, language })));
      }
    } else {
      const root = MAGIC_ROOT.exec(text.slice(0, 500));
      if (root) entries.push({ kind: "root", path: root[1] ?? root[2] });
    }
  }
  return { standalone, entries, mainLanguages, lastLanguage: languageAt(source.length) };
}

function linksOf(loader: string, names: string, second: string): Link[] {
  if (/class$/i.test(loader)) return [{ kind: "package", path: `${names}.cls` }];
  if (/package$/i.test(loader))
    return names.split(",").map((name) => ({ kind: "package", path: `${name.trim()}.sty` }));
  return [/import|from/.test(loader) ? { kind: "import", path: `${names}/${second}` } : { kind: "input", path: names }];
}

export function isLink(entry: Definition | Link): entry is Link {
  return "path" in entry;
}
