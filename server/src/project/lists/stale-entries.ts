// Which entries of an ignore file can silence nothing any more. It goes by the text and asks no model, so the answer holds
// at every sensitivity, for every setting and for every user's word list.

import { basename, posix } from "node:path";
import { type IgnoredPlaces, type PlaceEntry, PlaceMatcher, type SearchedText } from "../../check/ignored-places";
import { LIMITS, Refusal } from "../../check/limits";
import { formatOfName } from "../../prose/choose-format";
import { FORMATS } from "../../prose/formats";
import { finderOf } from "../../text/find-word";
import { readDocument, stampOf } from "../disk/files";
import { git, repositoryOf } from "../disk/git";
import { readCode } from "../disk/read-code";
import { unreadableContext } from "../neighbours/loaded-files";
import { IGNORE_FILE } from "../project";
import type { Workspace } from "../workspace";
import { fileKey, type Ignored } from "./ignore-file";
import type { IgnoreList } from "./ignore-list";

export interface StaleEntries {
  readonly stale: readonly Ignored[];
  /** The files that could not be read whole. The entries that may be about them are not among the stale ones. */
  readonly failures: readonly { readonly path: string; readonly message: string }[];
}

/** `paths` are all files of the project, since any of them may be what a file that is gone has become. */
export async function findStaleEntries(
  workspace: Workspace,
  list: IgnoreList,
  root: string,
  paths: readonly string[],
): Promise<StaleEntries> {
  const used = new Set<PlaceEntry>();
  const failures: { path: string; message: string }[] = [];
  const spared = await absentButKnown(root, list.goneNames());
  const movedWords = list.goneWords();
  for (const path of new Set([...list.presentPaths(), ...paths])) {
    // The ignore file quotes every entry.
    if (basename(path) === IGNORE_FILE) continue;
    const places = list.placesFor(path);
    if (!places?.own && movedWords.length === 0) continue;
    try {
      for (const entry of await entriesInUse(workspace, path, places ?? {}, movedWords)) used.add(entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const project = workspace.project(path);
      const namesakes = list.goneNames().filter((name) => posix.basename(name) === fileKey(basename(path)));
      // A gone file is not likely to have become one that no check takes, unless it has the same name.
      const gone = project.checks(path) ? list.goneNames() : namesakes;
      const names = [...(places?.own ? [fileKey(project.nameOf(path))] : []), ...gone];
      for (const name of names) spared.add(name);
      if (names.length > 0) failures.push({ path, message: error.message });
    }
  }
  return { stale: list.entriesBut(used).filter(({ file }) => !spared.has(file)), failures };
}

async function entriesInUse(workspace: Workspace, path: string, places: IgnoredPlaces, movedWords: readonly string[]) {
  const project = workspace.project(path);
  const text = textOf(workspace, path);
  const words = [...(places.own?.byWord.keys() ?? []), ...movedWords];
  // Parsing a source file takes long, and its comments hold their words as they are written.
  const format = formatOfName(path);
  const isDocument = format !== undefined && FORMATS[format].use === "document";
  const mayHoldOne = isDocument || places.own || words.some((word) => text.includes(word.split(/[^a-z]/i)[0]));
  const prose = mayHoldOne ? await workspace.open({ path, named: true }).prose(text) : undefined;
  if (prose?.passedOver.openBlock) throw new Refusal("unreadable", "a block never closes, and hides what follows it");
  const missing = isDocument && (await unreadableContext(workspace, path, text));
  if (missing) throw new Refusal("unreadable", missing);
  const paragraphs = prose?.paragraphs ?? [];
  // With the setting `code`, a finding may lie in any line, and in the file's name.
  const name = project.nameOf(path);
  const outside = [
    ...(mayHoldOne ? linesOfSource(text) : []),
    { text: name, sourceSpan: () => ({ start: 0, end: 0 }) },
  ];
  const views = [paragraphs, [...paragraphs, ...outside]];
  const matching = views.flatMap((view) => new PlaceMatcher(places, text, view).entriesInUse(words));
  // A file of an unknown type may be read in the format of a document that includes it, which gives other neighbours.
  const inAnyFormat = format ? [] : places.own?.entries.filter(({ place }) => finderOf(place.word)(text).length > 0);
  return [...matching, ...(inAnyFormat ?? [])];
}

/** A file without prose may be an image, of which only the name is checked. */
function textOf(workspace: Workspace, path: string): string {
  const { encoding } = workspace.project(path).settings;
  if (formatOfName(path) && !workspace.open({ path }).isCodeOnly()) return readDocument(path, encoding).text;
  return (stampOf(path)?.size ?? 0) > LIMITS.fileBytes ? "" : readCode(path, encoding).text;
}

function linesOfSource(source: string): SearchedText[] {
  return Array.from(source.matchAll(/[^\r\n]+/g), ({ 0: text, index }) => ({
    text,
    sourceSpan: ({ start, end }) => ({ start: index + start, end: index + end }),
  }));
}

/** The names that no file has in this checkout alone: a sparse checkout leaves them out, or they are built and ignored. */
async function absentButKnown(root: string, names: readonly string[]): Promise<Set<string>> {
  const known = new Set<string>();
  if (names.length === 0 || repositoryOf(root) === undefined) return known;
  const listing = (await git(root, ["ls-files", "-z", "-t"])).split("\0");
  const skipped = new Set(listing.filter((entry) => entry.startsWith("S ")).map((entry) => fileKey(entry.slice(2))));
  for (const name of names) {
    const isIgnored = () => git(root, ["check-ignore", "--", name]).then(Boolean, () => false);
    if (skipped.has(name) || (await isIgnored())) known.add(name);
  }
  return known;
}
