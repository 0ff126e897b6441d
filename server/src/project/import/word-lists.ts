// The checkers of which only a word list is read. They run in editors, so they have no say on which files are checked.

import { join } from "node:path";
import type { CheckerDefinition } from "./imported";

const HARPER = ".harper-dictionary.txt";

export const HARPER_AND_LTEX: CheckerDefinition = {
  names: /^(?:\.harper-dictionary\.txt|\.vscode)$/,
  find({ path: folder, names, reader }, outer) {
    const editorFolder = join(folder, ".vscode");
    const ltex = names.has(".vscode")
      ? reader.names(editorFolder, (name) => /^ltex\.dictionary\..+\.txt$/.test(name))
      : [];
    const paths = [
      ...(names.has(HARPER) ? [join(folder, HARPER)] : []),
      ...ltex.map((name) => join(editorFolder, name)),
    ];
    if (paths.length === 0) return undefined;
    // In LTeX's lists, "-word" takes a word out.
    const own = paths.map((path) => ({ path, words: reader.wordList(path).filter((entry) => !entry.startsWith("-")) }));
    const imports = [...(outer?.imports() ?? []), ...own];
    return { treats: () => "passes", imports: () => imports };
  },
};
