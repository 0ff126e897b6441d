import { EventEmitter, once } from "node:events";
import { basename } from "node:path";
import type { TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { CheckOptions, Document } from "../../check/document";
import type { Progress } from "../../check/document-analysis";
import type { Finding, Fix } from "../../check/finding";
import { Refusal } from "../../check/limits";
import type { Report } from "../../check/report";
import type { Workspace } from "../../project/workspace";
import { FORMATS } from "../../prose/formats";
import type { Editor } from "../editor/editor";
import { pathOf } from "../editor/uris";
import type { Engine } from "../engine/engine";
import type { DocumentStatus } from "../protocol";
import { applyChanges } from "./changes";
import { CheckProgress } from "./progress";
import { StatusReporter } from "./status-reporter";
import type { DELAYS } from "./typing";
import { Underlines } from "./underlines";

/** A check with fewer paragraphs left than this ends so soon that it shows no progress. */
const FEW_PARAGRAPHS = 20;

export interface DocumentHost {
  readonly editor: Editor;
  readonly engine: Engine;
  readonly delays: typeof DELAYS;
  /** The writer's choice for single documents, by URI, which overrules the settings. */
  readonly toggles: ReadonlyMap<string, boolean>;
  /** Called when `isBusy` or `failure` may have changed. */
  onStatus(): void;
}

/** Keeps one document's diagnostics up to date. Whatever it publishes is about the text as it is at that moment. */
export class OpenDocument {
  readonly text: TextDocument;
  readonly path?: string;
  readonly underlines: Underlines;
  /** The report on the text as it is now. During a long check, it holds the findings so far. */
  report?: Report;
  /** The message of the model's error that kept the last check from ending. */
  failure?: string;

  private readonly statusReporter: StatusReporter;
  private readonly progress: CheckProgress;
  private readonly events = new EventEmitter().setMaxListeners(0);
  /** The places that "Ignore here" has silenced, in a text that the ignore file cannot name. */
  private readonly ignored = new Set<string>();
  private core?: { readonly workspace: Workspace; readonly document: Document };
  private edition = new AbortController();
  private checking?: AbortController;
  private scheduled?: NodeJS.Timeout;
  private editedAt = Number.NEGATIVE_INFINITY;

  constructor(
    { uri, languageId, version, text }: TextDocumentItem,
    private readonly around: DocumentHost,
  ) {
    this.text = TextDocument.create(uri, languageId, version, text);
    this.path = pathOf(uri);
    const name = this.path ?? uri;
    this.progress = new CheckProgress(around.editor.connection, basename(name));
    this.underlines = new Underlines(around.editor.connection, this.text, around.delays);
    this.statusReporter = new StatusReporter(around.editor, uri, name, around.delays.longPause);
  }

  /** Why it is not checked; undefined while it is. */
  get skipped(): string | undefined {
    return this.statusReporter.status?.skipped;
  }

  get status(): DocumentStatus {
    return this.statusReporter.status ?? { uri: this.text.uri };
  }

  /**
   * Whether the first check or a long one is running. The short check after a keystroke does not count, or a spinner
   * would flicker.
   */
  get isBusy(): boolean {
    return this.isNew || this.progress.isShown;
  }

  get findings(): readonly Finding[] {
    return this.report ? this.notIgnored(this.report) : [];
  }

  /** Aborts at the next edit, and on closing. */
  get untilEdited(): AbortSignal {
    return this.edition.signal;
  }

  /** Whether the ignore file cannot name it: untitled text has no path, and all commit messages share one. */
  get isFleeting(): boolean {
    return this.path === undefined || (this.core !== undefined && FORMATS[this.core.document.format].use === "message");
  }

  edit(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    const { storm, letter } = this.around.delays;
    this.underlines.edited(applyChanges(this.text, changes, version));
    this.interrupt();
    this.edition = new AbortController();
    const delay = this.underlines.isInWord ? letter : performance.now() - this.editedAt < storm ? storm : undefined;
    this.editedAt = performance.now();
    if (delay === undefined) void this.check();
    else this.scheduled = setTimeout(() => this.check(), delay);
  }

  /** Checks the text now, in place of any check that is due or under way. It never rejects. */
  async check(): Promise<void> {
    clearTimeout(this.scheduled);
    this.scheduled = undefined;
    this.checking?.abort();
    this.checking = new AbortController();
    const { signal } = this.checking;
    let refusal: Refusal | undefined;
    let failure: string | undefined;
    try {
      const report = await this.read({
        signal,
        onPartial: (partial, progress) => signal.aborted || this.showPartial(partial, progress),
      });
      signal.throwIfAborted();
      this.report = report;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refusal) refusal = error;
      else failure = (error as Error).message;
    }
    this.checking = undefined;
    this.failure = failure;
    this.progress.end();
    this.show(refusal ?? this.report);
  }

  /** Resolves when a check next has something to show, be it partial. */
  async nextResult(signal: AbortSignal): Promise<void> {
    await once(this.events, "shown", { signal });
  }

  /** Resolves once there is a report for the text as it is now, or it is clear that there will be none. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    if (this.scheduled) void this.check();
    if (!this.report && this.checking) await this.nextResult(signal);
  }

  /** Resolves once the present check, and any that replaces it, has ended. */
  async checked(signal: AbortSignal): Promise<void> {
    while (this.checking || this.scheduled) await this.nextResult(signal);
  }

  /** The whole report with the project's vocabulary, as the command line would make it. */
  settled(signal: AbortSignal): Promise<Report> {
    return this.read({ signal, settled: true });
  }

  showSuggestion(finding: Finding, fix: Fix): void {
    this.underlines.suggestions.learn(finding, fix);
    this.underlines.publish();
  }

  ignores(report: Report, finding: Finding): boolean {
    return this.ignored.size > 0 && this.ignored.has(report.place(finding));
  }

  ignoreWhileOpen(place: string): void {
    this.ignored.add(place);
    this.publish();
  }

  close(): void {
    this.interrupt();
    this.progress.end();
    this.statusReporter.close();
    this.underlines.close();
    this.events.emit("shown");
  }

  private get isNew(): boolean {
    return this.statusReporter.status === undefined;
  }

  private async read(options: CheckOptions): Promise<Report> {
    const { editor, engine, toggles } = this.around;
    const { uri, languageId } = this.text;
    const force = toggles.get(uri);
    if (force === false) throw new Refusal("excluded", "not checked: it is turned off for this file");
    const [workspace, editorSettings] = await Promise.all([engine.workspace(), editor.settings.of(uri)]);
    options.signal?.throwIfAborted();
    if (this.core?.workspace !== workspace) {
      this.core = { workspace, document: workspace.open({ path: this.path, languageId }) };
    }
    const { severity, dialect } = workspace.project(this.path, editorSettings).settings;
    this.underlines.severity = severity;
    this.underlines.suggestions.spellIn(dialect);
    return this.core.document.check(this.text.getText(), { ...options, editorSettings, force });
  }

  private interrupt(): void {
    clearTimeout(this.scheduled);
    this.edition.abort();
    this.checking?.abort();
    this.scheduled = this.checking = this.report = undefined;
  }

  private showPartial(partial: () => Report, progress: Progress): void {
    const isLong = this.progress.isShown || progress.total - progress.done >= FEW_PARAGRAPHS;
    const overtookFirstCheck = this.isNew && Number.isFinite(this.editedAt);
    if (isLong || overtookFirstCheck) {
      this.progress.report(progress);
      this.show(partial());
    } else if (progress.isDetected) {
      // Only the judge is still at work. Code actions wait for it, but what the detector is sure of does not.
      const report = partial();
      const findings = this.notIgnored(report);
      if (this.underlines.wouldChangeWith(findings))
        this.underlines.show({ findings, notices: report.notices, isPartial: true });
    }
  }

  private show(result: Report | Refusal | undefined): void {
    this.statusReporter.update(result);
    this.report = result instanceof Refusal ? undefined : result;
    this.publish();
    this.around.onStatus();
    this.events.emit("shown");
  }

  private publish(): void {
    const { findings, report, checking } = this;
    this.underlines.show({ findings, notices: report?.notices ?? [], isPartial: checking !== undefined });
  }

  private notIgnored(report: Report): Finding[] {
    return report.findings.filter((finding) => !this.ignores(report, finding));
  }
}
