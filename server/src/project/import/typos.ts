import { join } from "node:path";
import type { ConfigurationReader } from "../lists";
import { isTable, tableAt } from "../settings";
import { compilePythonOrRust, type Imported, inAnyCase, stringsIn, translate } from "./imported";

/** Each file, with the table in it that holds the settings. */
const FILES = [
  ["typos.toml"],
  ["_typos.toml"],
  [".typos.toml"],
  ["pyproject.toml", "tool", "typos"],
  ["Cargo.toml", "workspace", "metadata", "typos"],
  ["Cargo.toml", "package", "metadata", "typos"],
];
const IN_A_NAME = "[\\w']";

export function readTypos(root: string, reader: ConfigurationReader): Imported[] {
  return FILES.flatMap(([name, ...keys]) => {
    const path = join(root, name);
    const settings = tableAt(reader.dataAbout(path, keys.at(-1) ?? ""), keys);
    const usual = tableAt(settings, ["default"]);
    // A word that is right in one type of file is a word.
    const sections = [usual, ...Object.values(tableAt(settings, ["type"])).filter(isTable)];
    const pairs = sections.flatMap((section) =>
      ["extend-words", "extend-identifiers"].flatMap((key) => Object.entries(tableAt(section, [key]))),
    );
    const inText = translate(stringsIn(usual["extend-ignore-re"]), compilePythonOrRust);
    const ofWords = [usual["extend-ignore-words-re"], usual["extend-ignore-identifiers-re"]].flatMap(stringsIn);
    const inWords = translate(ofWords, compileForWords);
    return {
      path,
      words: [
        ...inAnyCase(pairs.filter(([word, right]) => word === right).map(([word]) => word)),
        ...pairs
          .filter(([word, right]) => word !== right)
          .map(([word, right]) => `!${word}${right ? ` -> ${right}` : ""}`),
      ],
      ignorePaths: stringsIn(tableAt(settings, ["files"])["extend-exclude"]),
      patterns: [...inText.patterns, ...inWords.patterns],
      notTaken: [...inText.notTaken, ...inWords.notTaken],
    };
  });
}

/** Typos tries such a pattern on each word alone, so its anchors are the word's ends, and it matches no space. */
function compileForWords(source: string): RegExp {
  const meanings: Record<string, string> = { "^": `(?<!${IN_A_NAME})`, $: `(?!${IN_A_NAME})`, ".": IN_A_NAME };
  const inClass = (token: string) => (token.startsWith("[^") ? `(?:(?=${IN_A_NAME})${token})` : token);
  return compilePythonOrRust(
    source.replace(/\\.|\[(?:\[:\w+:\]|\\.|[^\]\\])*\]|[\^$.]/g, (token) => meanings[token] ?? inClass(token)),
  );
}
