// The other files that a document loads.

import { statSync } from "node:fs";
import { Refusal } from "../check/limits";
import { chooseFormat } from "../prose/choose-format";
import { FORMATS } from "../prose/formats";
import { readLeniently } from "./files";
import type { Workspace } from "./workspace";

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
