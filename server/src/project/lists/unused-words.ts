import { basename } from "node:path";
import { Refusal } from "../../check/limits";
import { LONGEST_TERM } from "../../check/vocabulary/terms";
import { identifierParts, stems, withoutPrefix } from "../../check/vocabulary/word-shapes";
import { formatOfName } from "../../prose/choose-format";
import { FORMATS } from "../../prose/formats";
import { plain } from "../../text/words";
import { readDocument, tryReadText } from "../disk/files";
import { IGNORE_FILE, SETTINGS_FILE, WORDS_FILE } from "../project";
import type { Workspace } from "../workspace";

const OWN_FILES = [WORDS_FILE, IGNORE_FILE, SETTINGS_FILE];
/** A word list also allows two of its words that are written as one, if each has this many letters. */
const SHORTEST_PART = 3;

/**
 * The entries of a word list that stand nowhere in some files or their paths, in prose or not and in any case. A forbidden
 * word is meant not to. Undefined if a document cannot be read, which `onFailure` is told.
 */
export async function findUnusedWords(
  workspace: Workspace,
  entries: readonly string[],
  paths: readonly string[],
  onFailure: (path: string, message: string) => void,
): Promise<string[] | undefined> {
  const keys = new Map(entries.filter((entry) => !entry.startsWith("!")).map((entry) => [entry, keyOf(entry)]));
  const listed = new Set(keys.values());
  const unused = new Set([...listed].filter(Boolean));
  const seen = new Set<string>();
  let isWhole = true;
  for (const path of paths.filter((one) => !OWN_FILES.includes(basename(one)))) {
    if (unused.size === 0) break;
    try {
      const tokens = tokensOf(await textsOf(workspace, path));
      for (const token of tokens) {
        if (!seen.has(token)) for (const key of keysThatAllow(token, listed)) unused.delete(key);
        seen.add(token);
      }
      const joined = ` ${tokens.join(" ").toLowerCase()}`;
      for (const key of unused) if (key.includes(" ") && joined.includes(` ${key}`)) unused.delete(key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onFailure(path, error.message);
      isWhole = false;
    }
  }
  return isWhole ? [...keys].filter(([, key]) => unused.has(key)).map(([entry]) => entry) : undefined;
}

/** A file's path and source; for a document also its prose, in which accents and entities have become letters. */
async function textsOf(workspace: Workspace, path: string): Promise<string> {
  const project = workspace.project(path);
  const { encoding } = project.settings;
  const format = formatOfName(path);
  const name = project.nameOf(path);
  if (!format || FORMATS[format].use !== "document" || !project.checks(path)) {
    return `${name}\n${tryReadText(path, encoding) ?? ""}`;
  }
  const { text } = readDocument(path, encoding);
  const { paragraphs } = await workspace.open({ path }).prose(text);
  return [name, text, ...paragraphs.map((paragraph) => paragraph.text)].join("\n");
}

function tokensOf(text: string): string[] {
  return plain(text).match(/[\p{L}\p{M}]+/gu) ?? [];
}

function keyOf(entry: string): string {
  return tokensOf(entry).join(" ").toLowerCase();
}

/** The token and its parts, each also without a prefix or a plural's ending, and as two listed words. */
function keysThatAllow(token: string, listed: ReadonlySet<string>): string[] {
  const parts = [token, ...identifierParts(token)].map((part) => part.toLowerCase());
  const keys = parts
    .flatMap((part) => [part, withoutPrefix(part) ?? part])
    .flatMap((part) => [...stems(part), part.replace(/s$/, "")]);
  for (const whole of token.length <= LONGEST_TERM ? stems(parts[0]) : []) {
    for (let at = SHORTEST_PART; at <= whole.length - SHORTEST_PART; at++) {
      const halves = [whole.slice(0, at), whole.slice(at)];
      if (halves.every((half) => listed.has(half))) keys.push(...halves);
    }
  }
  return keys;
}
