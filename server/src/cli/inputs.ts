// From a command's paths to the files that it takes.

import { isAbsolute, resolve } from "node:path";
import { refuseLargeFile } from "../check/limits";
import { discover } from "../project/discover";
import { decodeDocument, type FileText, isWithin, portablePath, readDocument } from "../project/disk/files";
import { inputsOfFiles } from "../project/neighbours/loaded-files";
import type { Workspace } from "../project/workspace";
import { describePassedOver } from "./passed-over";
import { note, plural } from "./terminal";

export const STANDARD_INPUT = "<stdin>";

/** A file to check, or standard input. */
export interface Input {
  /** As it is printed. */
  readonly name: string;
  /** Absolute. Standard input has one if it stands for a file. */
  readonly path?: string;
  /** Whether it was named or included, rather than found in a folder. */
  readonly named: boolean;
  /** Gives its format where its name does not, as for a file that a document includes. */
  readonly languageId?: string;
  readonly isStandardInput?: boolean;
  read(encoding: string): FileText | Promise<FileText>;
}

export interface FileInput extends Input {
  readonly path: string;
  /** Its place in the order in which the files were named, found and included. */
  readonly position: number;
}

/** The flags that say which files a command takes. */
export interface InputFlags {
  readonly followInputs?: boolean;
  readonly stdinFilename?: string;
  readonly writeBaseline?: boolean;
}

/** The part of a `Batch` that hears of failures and counts while the files are found. */
export interface InputListener {
  readonly workspace: Workspace;
  /** The names of the source files that only a baseline takes. Nobody asked for them, so they cause no error. */
  readonly unasked: Set<string>;
  /** How many files the named ones load that are not checked. */
  unfollowed: number;
  fail(name: string, reason: string): void;
  problem(message: string): void;
}

/** As `findFiles`, where "-" is standard input and no path at all is the working directory. */
export async function findInputs(batch: InputListener, paths: readonly string[], flags: InputFlags): Promise<Input[]> {
  const { stdinFilename } = flags;
  const given = paths.length > 0 ? paths : [stdinFilename === undefined ? "." : "-"];
  const files = given.filter((path) => path !== "-");
  const readsInput = files.length < given.length;
  if (stdinFilename !== undefined && !readsInput) throw new Error('--stdin-filename needs "-" among the paths');
  return [...(readsInput ? [standardInput(stdinFilename)] : []), ...(await findFiles(batch, files, flags))];
}

/**
 * The files at or below some paths, in order of name; with `followInputs`, also those that the named ones load. If they
 * are `toFix`, a loaded file outside the project is left out.
 */
export async function findFiles(
  batch: InputListener,
  paths: readonly string[],
  { followInputs, writeBaseline }: InputFlags = {},
  toFix = false,
): Promise<FileInput[]> {
  // An unset variable in a script must not stand for the whole working directory.
  if (paths.includes("")) throw new Error("a path is empty");
  const isRelative = !paths.some((path) => isAbsolute(path));
  const nameOf = (path: string) =>
    isRelative || isWithin(process.cwd(), path) ? portablePath(process.cwd(), path) || "." : path;
  const { files, failures, problems, passedOver } = await discover(
    batch.workspace,
    paths.map((path) => resolve(path)),
    { namesPrograms: writeBaseline },
  );
  for (const { path, message } of failures) batch.fail(nameOf(path), message);
  for (const problem of problems) batch.problem(problem);
  const roots = files.filter(({ named }) => named).map(({ path }) => path);
  // Loading a named file's project reports its wrong settings now, before `fix` changes anything.
  for (const path of roots) batch.workspace.project(path);
  const given = new Set(paths.map((path) => resolve(path)));
  for (const path of roots) {
    if (!given.has(path) && !batch.workspace.project(path).checks(path)) batch.unasked.add(nameOf(path));
  }
  if (batch.unasked.size > 0) {
    note(`The baseline also takes ${plural(batch.unasked.size, "source file")}, for the hook that checks comments.`);
  }
  const listed = new Set(files.map(({ path }) => path));
  const loaded = (await inputsOfFiles(batch.workspace, roots)).filter(({ path }) => !listed.has(path));
  const outside = toFix ? loaded.filter(({ isOutside }) => isOutside) : [];
  const inputs = loaded.filter((file) => !outside.includes(file));
  if (!followInputs) batch.unfollowed = inputs.length;
  for (const { path } of followInputs ? outside : []) {
    note(`Passed over ${nameOf(path)}, which lies outside the project. Name it to fix it.`);
  }
  for (const line of describePassedOver(passedOver, nameOf)) note(line);
  return [...files, ...(followInputs ? inputs : []).map((file) => ({ ...file, named: true }))]
    .map((file, position) => ({
      ...file,
      position,
      name: nameOf(file.path),
      read: (encoding: string) => readDocument(file.path, encoding),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

function standardInput(filename?: string): Input {
  return {
    name: filename ?? STANDARD_INPUT,
    path: filename && resolve(filename),
    named: true,
    isStandardInput: true,
    read: readStandardInput,
  };
}

async function readStandardInput(encoding: string): Promise<FileText> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    refuseLargeFile(size);
    chunks.push(chunk);
  }
  return decodeDocument(Buffer.concat(chunks), encoding);
}
