// The words and patterns that cspell's settings give for one file.

import { dirname } from "node:path";
import { parseCspellPattern } from "../../check/patterns";
import type { ConfigurationReader } from "../settings/configuration-reader";
import { isTable } from "../settings/resolve";
import { type CspellSection, expand, GENERAL_DICTIONARY } from "./cspell-files";
import { forbidding, type Imported, inAnyCase, stringsIn, type Table, translate } from "./imported";

export function tablesIn(value: unknown): Table[] {
  return [value].flat().filter(isTable);
}

/** What the last section that sets a switch says. YAML is read with every value as text. */
export function lastSwitch(
  sections: readonly CspellSection[],
  key: string,
): { isOn: boolean; path: string } | undefined {
  const last = sections.findLast(({ values }) => values[key] !== undefined);
  return last && { isOn: String(last.values[key]).toLowerCase() !== "false", path: last.path };
}

export function globsIn(value: unknown): { glob: string; root?: unknown }[] {
  return [value].flat().flatMap((item) => {
    const { glob, root } = isTable(item) ? item : { glob: item, root: undefined };
    return typeof glob === "string" ? { glob, root } : [];
  });
}

/** `sections` are those that hold, the strongest last. */
export function importsOf(sections: readonly CspellSection[], reader: ConfigurationReader): Imported[] {
  const all = (key: string) => sections.map(({ values }) => values[key]);
  const named = new Map(
    all("patterns")
      .flatMap(tablesIn)
      .map(({ name, pattern }) => [String(name).toLowerCase(), stringsIn(pattern)]),
  );
  const resolve = (entry: string, seen: readonly string[] = []): string[] =>
    seen.includes(entry)
      ? []
      : (named
          .get(entry.toLowerCase())
          ?.flatMap((inner) => (inner === entry ? inner : resolve(inner, [...seen, entry]))) ?? [entry]);
  const rules = {
    keepsCase: lastSwitch(sections, "caseSensitive")?.isOn ?? false,
    ignored: new Set(inAnyCase(all("ignoreWords").flatMap(stringsIn))),
  };
  const inSections = sections.map(({ path, values, notTaken = [] }): Imported => {
    const sources = stringsIn(values.ignoreRegExpList).flatMap((entry) => resolve(entry));
    const translated = translate(sources, "file", parseCspellPattern);
    return {
      path,
      words: wordsOf(values, rules),
      ignorePaths: globsIn(values.ignorePaths).map(({ glob }) => glob),
      patterns: translated.patterns,
      notTaken: [...notTaken, ...translated.notTaken],
    };
  });
  const inDictionaries = dictionariesOf(sections).flatMap(({ section, definition }): Imported | [] => {
    if (typeof definition.path !== "string") return { path: section.path, words: wordsOf(definition, rules) };
    const base = section.path.endsWith("settings.json") ? section.home : dirname(section.path);
    const path = expand(definition.path, base, section.home);
    if (GENERAL_DICTIONARY.test(path)) return [];
    if (/^https?:/.test(definition.path))
      return { path: section.path, notTaken: [`the dictionary ${definition.path}, which is no file here`] };
    if (/\.(?:gz|b?trie)$/.test(path)) return { path, notTaken: ["all, since it is a compiled dictionary"] };
    return { path, words: wordsOf({ words: reader.wordList(path) }, rules) };
  });
  return [...inSections, ...inDictionaries];
}

/** A dictionary counts only where it is turned on. "!name" turns it off, "!!name" on again, and the most marks win. */
function dictionariesOf(sections: readonly CspellSection[]) {
  const defined = new Map<string, { section: CspellSection; definition: Table }>();
  const marks = new Map<string, number>();
  for (const section of sections) {
    const { dictionaryDefinitions, dictionaries, noSuggestDictionaries, customDictionaries } = section.values;
    for (const definition of tablesIn(dictionaryDefinitions))
      defined.set(String(definition.name), { section, definition });
    const references = [dictionaries, noSuggestDictionaries].flatMap(stringsIn);
    // The editor's extension defines these and turns them on in one step.
    for (const [name, custom] of Object.entries(isTable(customDictionaries) ? customDictionaries : {})) {
      if (isTable(custom) && custom.path) defined.set(name, { section, definition: custom });
      references.push(custom ? name : `!${name}`);
    }
    for (const reference of references) {
      const name = reference.replace(/^!+/, "");
      marks.set(name, Math.max(marks.get(name) ?? 0, reference.length - name.length));
    }
  }
  return [...defined].flatMap(([name, dictionary]) => ((marks.get(name) ?? 1) % 2 === 0 ? dictionary : []));
}

/** "~" before a word is about case, and "*" and "+" at its ends about compounds. */
function wordsOf(
  { words, userWords, ignoreWords, flagWords }: Table,
  { keepsCase, ignored }: { readonly keepsCase: boolean; readonly ignored: ReadonlySet<string> },
): string[] {
  const listed = [words, userWords, ignoreWords].flatMap(stringsIn);
  const allowed = listed.filter((word) => !word.startsWith("!")).map((word) => word.replace(/^[~*+]+|[*+]$/g, ""));
  const forbidden = [...listed.filter((word) => word.startsWith("!")), ...stringsIn(flagWords)].flatMap((entry) => {
    const [word, instead] = entry
      .replace(/^!/, "")
      .split(/->|:/, 2)
      .map((part) => part.trim());
    return ignored.has(word.toLowerCase()) ? [] : forbidding(word, instead);
  });
  return [...(keepsCase ? allowed : inAnyCase(allowed)), ...forbidden];
}
