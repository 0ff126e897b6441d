import type { Document } from "../check/document";
import type { Progress } from "../check/document-analysis";
import { LIMITS, Refusal } from "../check/limits";
import type { Report } from "../check/report";
import { type FileText, stampOf } from "../project/disk/files";
import { readCode } from "../project/disk/read-code";
import { Workspace } from "../project/workspace";
import type { CommandContext } from "./context";
import { inOrderWithBreaks } from "./in-order";
import type { Input, InputListener } from "./inputs";
import { LineIndex } from "./line-index";
import type { Failure } from "./output/printer";
import { ProgressLine } from "./progress";
import { raiseStatus, STATUS, showsProgress, warn } from "./terminal";

/** Enough small files to fill the batches of several model processes. */
const FILES_AT_ONCE = 20;
/** A file above this size is checked alone, since one near the size limit needs most of a gigabyte of memory. */
const LARGE_FILE_BYTES = 150_000;
/** Roughly how much of the time for a file goes into finding its errors. The rest goes into their suggestions. */
const SHARE_OF_DETECTION = 0.8;

export type Check = Document["check"];
export type CheckFile = (input: Input, file: FileText, checkText: Check) => Promise<Report>;

/** Works through the files of one command. A file that cannot be checked is named and makes the status 2; the rest go on. */
export class Batch implements InputListener {
  readonly workspace: Workspace;
  readonly failures: Failure[] = [];
  /** Whether some settings, lists or rules of git could not be read as they were meant. */
  hasProblems = false;
  unfollowed = 0;
  readonly unasked = new Set<string>();

  constructor({ checker, flags, cacheFolder, ended }: CommandContext) {
    const onProblem = (problem: string) => this.problem(problem);
    this.workspace = new Workspace(checker, { folders: [process.cwd()], flags, cacheFolder, onProblem });
    ended.addEventListener("abort", () => this.workspace.close());
  }

  encodingOf(path: string | undefined): string {
    return this.workspace.project(path).settings.encoding;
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

  problem(message: string): void {
    this.hasProblems = true;
    warn(message);
  }
}

/** In bytes. Standard input may be of any size, and reading a missing file will name the cause. */
function sizeOf({ path, isStandardInput }: Input): number {
  return isStandardInput || path === undefined ? LIMITS.fileBytes : (stampOf(path)?.size ?? 0);
}
