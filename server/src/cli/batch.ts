import { isAbsolute, resolve } from "node:path";
import type { Document } from "../check/document";
import type { Progress } from "../check/document-analysis";
import { LIMITS, Refusal, refuseLargeFile } from "../check/limits";
import type { Report } from "../check/report";
import { discover } from "../project/discover";
import { decodeDocument, type FileText, isWithin, portablePath, readDocument, stampOf } from "../project/files";
import { inputsOfFiles } from "../project/loaded-files";
import { readCode } from "../project/read-code";
import { Workspace } from "../project/workspace";
import type { CommandContext } from "./context";
import { inOrderWithBreaks } from "./in-order";
import { LineIndex } from "./line-index";
import type { CheckedFile, Failure } from "./output/printer";
import { describePassedOver } from "./passed-over";
import { ProgressLine } from "./progress";
import { note, plural, raiseStatus, STATUS, showsProgress, warn } from "./terminal";

/** Enough small files to fill the batches of several model processes. */
const FILES_AT_ONCE = 20;
/** A file near the limits takes most of a gigabyte, so a larger one than this is checked alone. */
const LARGE_FILE_BYTES = 150_000;
/** Roughly how much of the time for a file goes into finding its errors. The rest goes into their suggestions. */
const SHARE_OF_DETECTION = 0.8;
export const STANDARD_INPUT = "<stdin>";

/** A file to check, or standard input. */
export interface Input {
  /** As it is printed. */
  readonly name: string;
  /** Absolute. Standard input has one if it stands for a file. */
  readonly path?: string;
  readonly named: boolean;
  /** Says its format, where its name does not. */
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

export type Check = Document["check"];

/** The files of one command. One that cannot be checked is told of and makes the status 2, and the rest go on. */
export class Batch {
  readonly workspace: Workspace;
  readonly failures: Failure[] = [];
  /** Whether some settings, lists or rules of git could not be read as they were meant. */
  hasProblems = false;
  /** How many files the named ones load that are not checked. */
  unfollowed = 0;
  /** The names of the source files that only a baseline takes. Nobody asked for them, so they cause no error. */
  private readonly unasked = new Set<string>();
  private readonly folder = process.cwd();

  constructor({ checker, flags, cacheFolder, ended }: CommandContext) {
    const onProblem = (problem: string) => this.problem(problem);
    this.workspace = new Workspace(checker, { folders: [this.folder], flags, cacheFolder, onProblem });
    ended.addEventListener("abort", () => this.workspace.close());
  }

  /** The files at or below some paths, in order of name; with `followInputs`, also those that the named ones load. */
  async files(
    paths: readonly string[],
    { followInputs, writeBaseline }: InputFlags = {},
    toFix = false,
  ): Promise<FileInput[]> {
    // An unset variable in a script must not stand for the whole working directory.
    if (paths.includes("")) throw new Error("a path is empty");
    const isRelative = !paths.some((path) => isAbsolute(path));
    const nameOf = (path: string) =>
      isRelative || isWithin(this.folder, path) ? portablePath(this.folder, path) || "." : path;
    const { files, failures, problems, passedOver } = await discover(
      this.workspace,
      paths.map((path) => resolve(path)),
      { namesPrograms: writeBaseline },
    );
    for (const { path, message } of failures) this.fail(nameOf(path), message);
    for (const problem of problems) this.problem(problem);
    const roots = files.filter(({ named }) => named).map(({ path }) => path);
    // The project of a file that is named has not been read yet.
    for (const path of roots) this.workspace.project(path);
    const given = new Set(paths.map((path) => resolve(path)));
    for (const path of roots) {
      if (!given.has(path) && !this.workspace.project(path).checks(path)) this.unasked.add(nameOf(path));
    }
    if (this.unasked.size > 0) {
      note(`The baseline also takes ${plural(this.unasked.size, "source file")}, for the hook that checks comments.`);
    }
    const listed = new Set(files.map(({ path }) => path));
    const loaded = (await inputsOfFiles(this.workspace, roots)).filter(({ path }) => !listed.has(path));
    const outside = toFix ? loaded.filter(({ isOutside }) => isOutside) : [];
    const inputs = loaded.filter((file) => !outside.includes(file));
    if (!followInputs) this.unfollowed = inputs.length;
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

  /** As `files`, where "-" is standard input and no path at all is the working directory. */
  async inputs(paths: readonly string[], flags: InputFlags): Promise<Input[]> {
    const { stdinFilename } = flags;
    const given = paths.length > 0 ? paths : [stdinFilename === undefined ? "." : "-"];
    const files = given.filter((path) => path !== "-");
    const readsInput = files.length < given.length;
    if (stdinFilename !== undefined && !readsInput) throw new Error('--stdin-filename needs "-" among the paths');
    return [...(readsInput ? [this.standardInput(stdinFilename)] : []), ...(await this.files(files, flags))];
  }

  encodingOf(path: string | undefined): string {
    return this.workspace.project(path).settings.encoding;
  }

  private standardInput(filename?: string): Input {
    return {
      name: filename ?? STANDARD_INPUT,
      path: filename && resolve(filename),
      named: true,
      isStandardInput: true,
      read: readStandardInput,
    };
  }

  /** Does the work for each input, a few at a time, and yields the outcomes in order. */
  async *each<In extends Input, Outcome>(
    inputs: readonly In[],
    work: (input: In, file: FileText, check: Check, document: Document) => Promise<Outcome>,
  ): AsyncGenerator<[In, Outcome]> {
    const files = inputs.map((input, index) => ({ input, index, name: input.name, size: sizeOf(input) }));
    const progress = new ProgressLine(files);
    const isLarge = ({ size }: { size: number }) => size > LARGE_FILE_BYTES;
    const results = inOrderWithBreaks(files, FILES_AT_ONCE, isLarge, async ({ input, index }) => {
      const { path, named } = input;
      try {
        const document = this.workspace.open({ path, named, languageId: path ? input.languageId : "markdown" });
        document.refuseExcluded();
        const advance = (_: unknown, { done, total }: Progress) =>
          progress.advance(index, (SHARE_OF_DETECTION * done) / total);
        const onPartial = showsProgress ? advance : undefined;
        const check: Check = (text, options) => document.check(text, { ...options, onPartial });
        const encoding = this.encodingOf(path);
        const isCode = path && !input.isStandardInput && document.isCodeOnly();
        return {
          outcome: await work(input, isCode ? readCode(path, encoding) : await input.read(encoding), check, document),
        };
      } catch (error) {
        if (error instanceof Refusal) return error;
        throw error;
      } finally {
        progress.advance(index, 1);
      }
    });
    const iterator = results[Symbol.asyncIterator]();
    try {
      for (const [index, input] of inputs.entries()) {
        const { value } = await progress.showUntil(index, iterator.next());
        if (!(value instanceof Refusal)) yield [input, value.outcome];
        else if (value.reason === "excluded") warn(`${input.name}: ${value.message}`);
        else this.fail(input.name, value.message);
      }
    } finally {
      await iterator.return?.();
    }
  }

  /** Tells of the parts of a file that were not checked. Only those that a limit kept from it are an error. */
  tellOfUnchecked(name: string, { notices, source, unread }: Pick<Report, "notices" | "source" | "unread">): void {
    if (unread) warn(`${name}: ${unread}`);
    const lines = notices.length > 0 ? new LineIndex(source) : undefined;
    for (const { offset, message } of notices) this.fail(name, message, lines?.position(offset).line);
  }

  fail(name: string, reason: string, line?: number): void {
    warn(`${name}${line === undefined ? "" : `:${line + 1}`}: ${reason}`);
    if (this.unasked.has(name)) return;
    this.failures.push({ name, reason, line });
    raiseStatus(STATUS.error);
  }

  private problem(message: string): void {
    this.hasProblems = true;
    warn(message);
  }
}

/** Findings with their suggestions, ready to print. */
export async function withSuggestions(name: string, report: Report, findings = report.findings): Promise<CheckedFile> {
  // At the detector's priority: a more urgent job would interrupt the next file's detection and waste it.
  const fixes = await report.fixes(findings, { priority: "background" });
  const entries = findings.map((finding, index) => ({ ...finding, suggestions: fixes[index] }));
  return { name, source: new LineIndex(report.source), entries };
}

/** In bytes. Standard input may be of any size, and reading a missing file will name the cause. */
function sizeOf({ path, isStandardInput }: Input): number {
  return isStandardInput || path === undefined ? LIMITS.fileBytes : (stampOf(path)?.size ?? 0);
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
