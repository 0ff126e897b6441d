// The central step: from a document's text to its findings.

import { isGuessedFile } from "../prose/choose-format";
import type { ContextRequest, FormatContext } from "../prose/context";
import { extract, FORMATS, type Format } from "../prose/formats";
import { PastLimit } from "../prose/limits";
import { NO_PROSE, type Prose } from "../prose/paragraph";
import type { Sensitivity } from "../spelling/speller";
import type { Span } from "../text/span";
import type { Checker } from "./checker";
import { CodeAnalysis, type CodeRequest } from "./code/findings";
import { DocumentAnalysis, type Progress, type ReportBuilder } from "./document-analysis";
import type { FileEvidence } from "./fixes/guard";
import { Refusal, refuseLargeFile } from "./limits";
import type { Policy } from "./policy";
import { countRelatedFiles } from "./related-files";
import type { Report } from "./report";
import type { WaysOfWriting } from "./vocabulary/word-counts";

export interface DocumentOrigin {
  /** Absolute. Untitled text and standard input have none; a notebook's cell has the notebook's. */
  readonly path?: string;
  /** The editor's, where there is one. */
  readonly languageId?: string;
  /** Named on the command line: checked whatever `include` says, unless `ignorePaths` matches. */
  readonly named?: boolean;
}

export interface CheckOptions {
  /** The `misprint` section of the editor's settings, as it came. */
  readonly editorSettings?: unknown;
  /** Overrides the settings for this check. */
  readonly sensitivity?: Sensitivity;
  /** Checks it even if the settings exclude it. */
  readonly force?: boolean;
  /** Waits for the project's vocabulary, as the command line always does. */
  readonly settled?: boolean;
  readonly signal?: AbortSignal;
  /** Checks only the paragraphs that touch one of these source spans. */
  readonly only?: readonly Span[];
  /** With `only`: the file was added or renamed, so its name counts as changed. */
  readonly hasNewName?: boolean;
  /** Offers the findings so far, while paragraphs still wait for the detector. */
  readonly onPartial?: (report: () => Report, progress: Progress) => void;
}

/** What the settings want checked of a document. */
export interface DocumentCoverage {
  /** Why they leave its prose out; undefined if they do not. */
  readonly noProse?: string;
  /** Undefined unless its code is checked. */
  readonly code?: Pick<CodeRequest, "name" | "checksName">;
}

/** What a document needs from its project. Each answer holds for the moment at which it is asked. */
export interface DocumentProject {
  coverage(editorSettings: unknown): DocumentCoverage;
  /** What its format's context is made from. `version` changes when one of the files may have. */
  contextInputs(editorSettings: unknown): Omit<ContextRequest, "source"> & { readonly version: number };
  /** Resolves when the project's terms are known; in an editor at once, unless `settled`. */
  awaitTerms(settled: boolean): Promise<void>;
  policy(editorSettings: unknown): Policy;
  findNames: FileEvidence["findNames"];
}

/** One text through its versions. Keep it while the text is open, and drop it to close. */
export class Document {
  /** One for each sensitivity, since the models' answers differ between them. */
  private readonly analyses = new Map<Sensitivity, DocumentAnalysis>();
  private readonly fileEvidence: FileEvidence;
  private last?: { text: string; prose: Prose; context?: FormatContext };
  /** `basis` describes all that the context was loaded from. The context is loaded again when it changes. */
  private loaded?: { context: FormatContext; basis: string; related?: WaysOfWriting };

  constructor(
    readonly format: Format,
    path: string | undefined,
    private readonly checker: Checker,
    private readonly project: DocumentProject,
  ) {
    this.fileEvidence = {
      isGuessed: path !== undefined && isGuessedFile(format, path),
      findNames: (groups) => project.findNames(groups),
    };
  }

  /**
   * Rejects with a `Refusal` for a text that is excluded or past a limit, with the signal's reason, or with a model's
   * error. Calling it again with the same text takes up a change of settings, and runs no model, unless the sensitivity changes.
   */
  async check(text: string, options: CheckOptions = {}): Promise<Report> {
    const { editorSettings, signal, only, onPartial } = options;
    if (!options.force) this.refuseExcluded(editorSettings);
    const { noProse, code } = this.project.coverage(editorSettings);
    const readsProse = !noProse || (options.force && !code);
    if (!readsProse) refuseLargeFile(Buffer.byteLength(text));
    const prose = readsProse ? await this.prose(text, editorSettings) : NO_PROSE;
    signal?.throwIfAborted();
    const checksName = Boolean(code?.checksName && (!only || options.hasNewName));
    const inCode = code && new CodeAnalysis({ ...code, source: text, prose, only, checksName }, this.checker.wordFacts);
    const report = (build: ReportBuilder) => {
      const policy = this.project.policy(editorSettings);
      const inProse = build({ ...policy, sensitivity: options.sensitivity ?? policy.sensitivity });
      return inCode ? inProse.with(inCode.report(policy, inProse.findings)) : inProse;
    };
    const [build] = await Promise.all([
      this.analysisFor(options.sensitivity ?? this.project.policy(editorSettings).sensitivity).analyze(text, prose, {
        signal,
        only,
        related: this.loaded?.related,
        fileEvidence: this.fileEvidence,
        onPartial: onPartial && ((partial, progress) => onPartial(() => report(partial), progress)),
      }),
      readsProse && this.project.awaitTerms(options.settled ?? false),
    ]);
    return report(build);
  }

  /** What a check reads, in whatever language and whether or not the settings exclude it. It runs no model. */
  async prose(text: string, editorSettings?: unknown): Promise<Prose> {
    refuseLargeFile(Buffer.byteLength(text));
    if (text.includes("\0")) throw new Refusal("unreadable", "not checked: it holds binary data");
    return this.extract(text, editorSettings);
  }

  /** Throws the `Refusal` for a file that the settings exclude, which need not be read then. */
  refuseExcluded(editorSettings?: unknown): void {
    const { noProse, code } = this.project.coverage(editorSettings);
    if (noProse && !code) throw new Refusal("excluded", `not checked: ${noProse}`);
  }

  /** Whether only its code is checked, which runs no model. */
  isCodeOnly(editorSettings?: unknown): boolean {
    const { noProse, code } = this.project.coverage(editorSettings);
    return noProse !== undefined && code !== undefined;
  }

  private analysisFor(sensitivity: Sensitivity): DocumentAnalysis {
    const analysis = this.analyses.get(sensitivity) ?? new DocumentAnalysis(this.checker, { sensitivity });
    this.analyses.set(sensitivity, analysis);
    return analysis;
  }

  private async extract(text: string, editorSettings: unknown): Promise<Prose> {
    const { loadContext } = FORMATS[this.format];
    if (!loadContext) return this.parse(text);
    const { version, ...inputs } = this.project.contextInputs(editorSettings);
    const basis = (prose: Prose) => JSON.stringify([inputs.settings, version, prose.links]);
    if (this.loaded) {
      const prose = this.parse(text, this.loaded.context);
      if (basis(prose) === this.loaded.basis) return prose;
    }
    const fresh = await loadContext({ source: text, ...inputs });
    const context = fresh.key === this.loaded?.context.key ? this.loaded.context : fresh;
    const prose = this.parse(text, context);
    const related = await countRelatedFiles(fresh.related ?? [], this.format, inputs, this.checker.wordFacts);
    this.loaded = { context, basis: basis(prose), related };
    return prose;
  }

  private parse(text: string, context?: FormatContext): Prose {
    const { last } = this;
    if (last?.text === text && last.context === context) return last.prose;
    try {
      this.last = { text, context, prose: extract(text, this.format, { context, previous: last?.prose }) };
      return this.last.prose;
    } catch (error) {
      throw new Refusal(error instanceof PastLimit ? "limit" : "unreadable", (error as Error).message);
    }
  }
}
