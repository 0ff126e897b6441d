// The settings of sphinxcontrib-spelling. They stand in `conf.py`, which is never run: only plain values are read.

import { join, resolve } from "node:path";
import picomatch from "picomatch";
import { portablePath } from "../disk/files";
import { LONGEST_GLOB } from "../settings/scope";
import type { CheckerDefinition, Imported } from "./imported";

const USUAL_LIST = "spelling_wordlist.txt";
const STRING = /[ru]?(?:"([^"\n]*)"|'([^'\n]*)')/g;

export const SPHINX: CheckerDefinition = {
  names: /^(?:conf\.py|spelling_wordlist\.txt)$/,
  find({ path: folder, names, reader }) {
    const path = join(folder, "conf.py");
    const program = names.has("conf.py") ? reader.text(path) : "";
    const isSetUp = /^[^#\n]*sphinxcontrib\.spelling/m.test(program);
    const lists = stringsAssigned(program, "spelling_word_list_filename");
    const excluded = stringsAssigned(program, "spelling_exclude_patterns");
    if (!isSetUp && !names.has(USUAL_LIST) && lists?.length === 0 && excluded?.length === 0) return undefined;
    const computed = [
      ...(lists ? [] : ["spelling_word_list_filename"]),
      ...(excluded ? [] : ["spelling_exclude_patterns"]),
    ];
    const imports: Imported[] = [
      { path, ignorePaths: excluded, notTaken: computed.map((name) => `${name}, since a program computes it`) },
      ...(lists?.length ? lists.flatMap((list) => list.split(",")) : [USUAL_LIST])
        .map((name) => resolve(folder, name))
        .map((list) => ({ path: list, words: reader.wordList(list) })),
    ];
    const isExcluded = matcher(excluded ?? []);
    const isUnbuilt = matcher(
      (stringsAssigned(program, "exclude_patterns") ?? []).flatMap((glob) => [glob, `${glob}/**`]),
    );
    return {
      imports: () => imports,
      treats(file, isFolder) {
        const name = portablePath(folder, file);
        if (!isFolder && isExcluded(name)) return { excludedBy: path };
        return isSetUp && !isUnbuilt(name) && (isFolder || /\.(?:rst|md)$/.test(name)) ? "reads" : "passes";
      },
    };
  },
};

/** The strings that a variable is set to. The list is empty if it is not set, and undefined if its value is computed. */
function stringsAssigned(program: string, name: string): string[] | undefined {
  const code = program.replace(/"[^"\n]*"|'[^'\n]*'|#.*/g, (token) => (token.startsWith("#") ? "" : token));
  const assignment = new RegExp(String.raw`^[ \t]*${name}\b(?:[^=\n]*=\s*)?(\[[^\]]*\].*|\([^)]*\).*|.*)`, "gm");
  const values = Array.from(code.matchAll(assignment), ([, value]) => value).join("\n");
  if (/[^\s,()[\]]/.test(values.replace(STRING, "").replace("None", ""))) return undefined;
  return Array.from(values.matchAll(STRING), ([, double, single]) => double ?? single);
}

/** In Sphinx's globs, "**" matches slashes wherever it stands. */
function matcher(globs: readonly string[]): (name: string) => boolean {
  const usable = globs.filter((glob) => glob && glob.length <= LONGEST_GLOB);
  return picomatch(
    usable.map((glob) => glob.replace(/\*\*(?=[^/])/g, "**/*")),
    { dot: true, noextglob: true, nonegate: true },
  );
}
