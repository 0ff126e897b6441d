import { Lookahead } from "../lookahead";
import { DEFINER, type Definition, parseDefinition } from "./definitions";
import { Syntax } from "./syntax";

/** A file that another one names. An import's `path` starts with the folder that its own inputs are relative to. */
export interface Link {
  readonly kind: "root" | "input" | "import" | "package";
  readonly path: string;
}

/** What one file tells the other files of its document. */
export interface Outline {
  /** Whether it has a `\documentclass` of its own. */
  readonly standalone: boolean;
  /** In the order of the source. */
  readonly entries: readonly (Definition | Link)[];
}

const LOADER =
  "documentclass|LoadClass|usepackage|RequirePackage|input|include|subfile|(?:sub)?(?:import|inputfrom|includefrom)";
const LANDMARK = new RegExp(String.raw`\\(?:[\\%]|(?:(${DEFINER})|(${LOADER}))(?![a-zA-Z@]))|%.*`, "g");
const MAGIC_ROOT = /^%\s*!\s*TEX\s+root\s*=\s*(.*\S)|^\s*%+ *TeX-master: *"(.+)"/i;
const LOADED = /\*?\s*(?:\[([^\]]{0,2000})\]\s*)?\{([^{}]{0,2000})\}(?:\{([^{}]{0,500})\})?|[ \t]+([\w./-]+)/y;

/** One quick pass that finds definitions wherever they stand, also in conditionals and hooks. */
export function outlineOf(source: string): Outline {
  const ahead = new Lookahead(source);
  const syntax = new Syntax(ahead);
  const entries: (Definition | Link)[] = [];
  let standalone = false;
  for (let at = 0, mark = ahead.match(LANDMARK, 0); mark; mark = ahead.match(LANDMARK, at)) {
    const [text, definer, loader] = mark;
    at = mark.index + text.length;
    if (definer) {
      const { definition, end } = parseDefinition(syntax, definer, at, source.length);
      if (definition) entries.push(definition);
      at = end;
    } else if (loader) {
      const [, option = "", first, second = "", bare] = ahead.match(LOADED, at) ?? [];
      const names = (first ?? bare ?? "").replace(/%.*/g, "").trim();
      if (loader === "documentclass" && names === "subfiles") entries.push({ kind: "root", path: option.trim() });
      else if (names) {
        standalone ||= loader === "documentclass";
        entries.push(...linksOf(loader, names, second));
      }
    } else {
      const root = MAGIC_ROOT.exec(text.slice(0, 500));
      if (root) entries.push({ kind: "root", path: root[1] ?? root[2] });
    }
  }
  return { standalone, entries };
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
