import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UTF8 } from "../project/disk/encodings";
import { causeOf, isWithin, portablePath, readText } from "../project/disk/files";
import { walk } from "../project/disk/walk";
import { parseIgnoreFile, withoutIgnored } from "../project/lists/ignore-file";
import { IgnoreList } from "../project/lists/ignore-list";
import { findStaleEntries } from "../project/lists/stale-entries";
import { findUnusedWords } from "../project/lists/unused-words";
import { removeIgnored } from "../project/lists/writing";
import { IGNORE_FILE, WORDS_FILE } from "../project/project";
import { linesOf, wordListEntries } from "../project/settings/configuration-reader";
import { append } from "../text/group";
import { Batch } from "./batch";
import type { CommandContext } from "./context";
import { namesFromRepository } from "./repository-names";
import { printPatch, stored } from "./rewrite";
import { note, plural, print, printable, raiseStatus, STATUS } from "./terminal";

/** A project with all of its files that git sees, of any type and whatever the settings ignore. */
interface ProjectFiles {
  readonly root: string;
  readonly paths: readonly string[];
}

/** Prunes the lists of the project around a folder, and of the projects below it. */
export async function prune(context: CommandContext, folder: string, { diff }: { readonly diff?: boolean }) {
  const batch = new Batch(context);
  const projects = await projectsAt(batch, folder);
  // A file that was missed may be the one that an entry is about.
  if (batch.hasProblems || batch.failures.length > 0)
    throw new Error("nothing was pruned: mend what is named above first");
  const count = { entries: 0, words: 0 };
  for (const project of projects) {
    count.entries += await pruneIgnoreFile(batch, project, diff);
    count.words += await tellOfUnusedWords(batch, project, diff ? process.stderr : process.stdout);
  }
  const entries = `${count.entries} stale ${count.entries === 1 ? "entry" : "entries"}`;
  note(`${diff ? "Would remove" : "Removed"} ${entries}, and found ${plural(count.words, "unused word")}.`);
}

async function projectsAt(batch: Batch, given: string): Promise<ProjectFiles[]> {
  const { workspace } = batch;
  const folder = resolve(given);
  if (!given || !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${given}: no such folder`);
  const around = workspace.project(join(folder, IGNORE_FILE)).root;
  const top = around !== undefined && isWithin(around, folder) ? around : folder;
  const byRoot = new Map<string, string[]>([[top, []]]);
  const fail = (path: string, cause: string) => batch.fail(nameOf(path), cause);
  for await (const { path } of walk(top, { enters: () => true, onUnreadable: fail, onUnreadableRules: fail })) {
    const { root = top } = workspace.project(path);
    append(byRoot, isWithin(top, root) ? root : top, path);
  }
  return Array.from(byRoot, ([root, paths]) => ({ root, paths })).filter(
    ({ root }) => root === top || isWithin(folder, root),
  );
}

async function pruneIgnoreFile(batch: Batch, { root, paths }: ProjectFiles, diff?: boolean): Promise<number> {
  const path = join(root, IGNORE_FILE);
  if (!existsSync(path)) return 0;
  try {
    const file = readText(path);
    const list = new IgnoreList(root, parseIgnoreFile(file.text).places);
    const { stale, failures } = await findStaleEntries(batch.workspace, list, root, paths);
    for (const failure of failures) batch.fail(nameOf(failure.path), `its entries are kept: ${failure.message}`);
    if (stale.length === 0) return 0;
    if (diff) {
      raiseStatus(STATUS.findings);
      const pruned = { ...file, text: withoutIgnored(file.text, stale) };
      await printPatch(namesFromRepository([path])(nameOf(path)), path, stored(file), stored(pruned), UTF8);
    } else {
      await removeIgnored(path, stale, root);
      await print(
        stale.map((entry) => `${printable(`${nameOf(path)}: removed: ${entry.file}: ${entry.place}`)}\n`).join(""),
      );
    }
    return stale.length;
  } catch (error) {
    batch.fail(nameOf(path), `not pruned: ${causeOf(error)}`);
    return 0;
  }
}

async function tellOfUnusedWords(batch: Batch, { root, paths }: ProjectFiles, stream: NodeJS.WriteStream) {
  const path = join(root, WORDS_FILE);
  if (!existsSync(path)) return 0;
  const entries = linesOf(readText(path).text).map((line) => wordListEntries(line)[0] ?? "");
  const fail = (other: string, cause: string) => batch.fail(nameOf(other), `no word is called unused: ${cause}`);
  const unused = new Set(await findUnusedWords(batch.workspace, entries, paths, fail));
  const lines = entries.flatMap((entry, at) =>
    unused.has(entry) ? `${nameOf(path)}:${at + 1}: unused: ${entry}` : [],
  );
  await print(lines.map((line) => `${printable(line)}\n`).join(""), stream);
  return lines.length;
}

function nameOf(path: string): string {
  return portablePath(process.cwd(), path) || ".";
}
