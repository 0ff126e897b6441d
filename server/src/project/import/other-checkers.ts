import { join } from "node:path";
import type { ConfigurationReader } from "../lists";
import { readCodespell } from "./codespell";
import { CspellReader } from "./cspell";
import type { Imported } from "./imported";
import { readTypos } from "./typos";

/** What a project keeps for cspell, typos, codespell, Harper and LTeX. Files that give nothing are left out. */
export function readOtherCheckers(root: string, reader: ConfigurationReader): Imported[] {
  const harper = join(root, ".harper-dictionary.txt");
  const editorFolder = join(root, ".vscode");
  const ltex = reader.names(editorFolder, (name) => /^ltex\.dictionary\..+\.txt$/.test(name));
  const all: Imported[] = [
    ...new CspellReader(root, reader).read(),
    ...readTypos(root, reader),
    ...readCodespell(root, reader),
    { path: harper, words: reader.wordList(harper) },
    ...ltex.map((name) => {
      const path = join(editorFolder, name);
      // In LTeX's lists, "-word" takes a word out.
      return { path, words: reader.wordList(path).filter((entry) => !entry.startsWith("-")) };
    }),
  ];
  return all.filter(({ path: _, ...parts }) => Object.values(parts).some((part) => part.length > 0));
}
