// The other files that a document loads.

import { statSync } from "node:fs";
import { Refusal } from "../check/limits";
import { chooseFormat } from "../prose/choose-format";
import { FORMATS } from "../prose/formats";
import { inputsOf } from "../prose/inputs";
import { readLeniently, tryReadText } from "./files";
import type { Workspace } from "./workspace";

/** The files whose text these load, such as a thesis's chapters, but for those that the settings ignore. */
export async function inputsOfFiles(workspace: Workspace, paths: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const path of paths) {
    const format = chooseFormat(path);
    if (FORMATS[format].use !== "document" || !FORMATS[format].loadContext) continue;
    const location = { path, files: workspace.contextFiles(path) };
    const request = { source: tryReadText(path) ?? "", settings: workspace.project(path).formatSettings, location };
    for (const input of await inputsOf(format, request)) found.add(input);
  }
  return [...found].filter((path) => !workspace.project(path).scope.ignores(workspace.project(path).nameOf(path)));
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
      if (statSync(other).isFile()) readLeniently(other);
    } catch (error) {
      // What is past the size limit is data, such as a plot.
      if (error instanceof Refusal && error.reason === "unreadable") return `${other}: ${error.message}`;
    }
  }
  return undefined;
}
