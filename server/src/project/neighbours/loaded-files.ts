// The other files that a document loads.

import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Refusal } from "../../check/limits";
import { chooseFormat, formatOfName } from "../../prose/choose-format";
import { FORMATS } from "../../prose/formats";
import { inputsOf } from "../../prose/inputs";
import { isWithin, readLeniently, tryReadText } from "../disk/files";
import { isOwnFile } from "../lists/writing";
import type { Workspace } from "../workspace";

/** A file whose text is part of another's. */
export interface LoadedFile {
  readonly path: string;
  /** That of the including document, where its own name tells no format, as "links.inc" does. */
  readonly languageId?: string;
  /** Whether it lies outside the project of each document that loads it, so that `fix` must leave it. */
  readonly isOutside: boolean;
}

/** The files whose text these load, such as a thesis's chapters, but for those that the settings ignore. */
export async function inputsOfFiles(workspace: Workspace, paths: readonly string[]): Promise<LoadedFile[]> {
  const found = new Map<string, LoadedFile>();
  for (const path of paths) {
    const format = chooseFormat(path);
    if (FORMATS[format].use !== "document") continue;
    const { root = dirname(path), formatSettings: settings } = workspace.project(path);
    const home = realpathSync(isWithin(root, path) ? root : dirname(path));
    const request = {
      source: tryReadText(path, workspace.project(path).settings.encoding) ?? "",
      settings,
      location: { path, files: workspace.contextFiles(path) },
    };
    for (const input of await inputsOf(format, request)) {
      const project = workspace.project(input);
      if (project.scope.ignores(project.nameOf(input)) || found.get(input)?.isOutside === false) continue;
      const languageId = formatOfName(input) ? undefined : FORMATS[format].languageIds?.vscode?.[0];
      found.set(input, { path: input, languageId, isOutside: !isOwnFile(home, realpathSync(input)) });
    }
  }
  return [...found.values()];
}

/** A file of its context, such as one with macros, that is there and cannot be read, with the cause. */
export async function unreadableContext(workspace: Workspace, path: string, source: string) {
  const files = workspace.contextFiles(path);
  const missed: string[] = [];
  const read = async (other: string) => {
    const text = await files.read(other);
    if (text === undefined) missed.push(other);
    return text;
  };
  const settings = workspace.project(path).formatSettings;
  await FORMATS[chooseFormat(path)].loadContext?.({ source, settings, location: { path, files: { ...files, read } } });
  for (const other of missed) {
    try {
      if (statSync(other).isFile()) readLeniently(other, workspace.project(path).settings.encoding);
    } catch (error) {
      // What is past the size limit is data, such as a plot.
      if (error instanceof Refusal && error.reason === "unreadable") return `${other}: ${error.message}`;
    }
  }
  return undefined;
}
