import { Refusal, refuseLargeFile } from "../check/limits";
import type { Policy } from "../check/policy";
import { type Progress, type Proof, Proofreader } from "../check/proofreader";
import type { Report } from "../check/report";
import type { Terms } from "../check/terms";
import { extract } from "../prose/extract";
import { type Format, formatOfLanguage, formatOfPath } from "../prose/format";
import { type LatexContext, latexContext, loadLatexContext } from "../prose/latex/context";
import type { Prose } from "../prose/paragraph";
import type { Sensitivity } from "../spelling/speller";
import type { Span } from "../text/span";
import type { Project } from "./project";
import type { TermIndex } from "./term-index";
import type { Workspace } from "./workspace";

export interface Source {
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
  /** Offers the findings so far, while paragraphs still wait for the detector. */
  readonly onPartial?: (report: () => Report, progress: Progress) => void;
}

/** One text through its versions. Keep it while the text is open, and drop it to close. */
export class Document {
  readonly format: Format;
  private readonly isDocument: boolean;
  private readonly proofreader: Proofreader;
  private last?: { text: string; prose: Prose; latex?: LatexContext };
  private latex?: { context: LatexContext; basis: string };
  private terms?: { version?: object; terms?: Terms };

  constructor(
    private readonly workspace: Workspace,
    private readonly source: Source,
  ) {
    const byPath = source.path === undefined ? undefined : formatOfPath(source.path);
    const byLanguage = source.languageId === undefined ? undefined : formatOfLanguage(source.languageId);
    const pathKnowsBetter = byLanguage === "text" || (byLanguage === "markdown" && byPath === "mdx");
    this.format = (pathKnowsBetter ? byPath : (byLanguage ?? byPath)) ?? "text";
    // Editors call packages, classes and generated files LaTeX too.
    const isSupport = /\.(?:sty|cls|bbl|bbx|cbx|def|dtx|ins|aux|toc|tikz|pgf)$/i.test(source.path ?? "");
    this.isDocument = this.format !== "text" && !isSupport;
    this.proofreader = new Proofreader(workspace.checker);
  }

  /**
   * Rejects with a `Refusal` for a text that is excluded or past a limit, with the signal's reason, or with a model's
   * error. Calling it again with the same text runs no model, so that is how to take up a change of settings.
   */
  async check(text: string, options: CheckOptions = {}): Promise<Report> {
    const { workspace } = this;
    const { path } = this.source;
    const { editorSettings, signal, only, onPartial } = options;
    const project = workspace.project(path, editorSettings);
    if (!options.force) this.refuseExcluded(editorSettings);
    refuseLargeFile(Buffer.byteLength(text));
    if (text.includes("\0")) throw new Refusal("unreadable", "not checked: it holds binary data");

    const prose = await this.extract(text, project);
    signal?.throwIfAborted();
    const index = workspace.index(path);
    const report = (proof: Proof) => {
      // An editor's first findings come before the index is started, so that a large project does not delay them.
      if (workspace.isLive) setImmediate(() => index?.ready());
      const policy = this.policy(workspace.project(path, editorSettings), index);
      return proof({ ...policy, sensitivity: options.sensitivity ?? policy.sensitivity });
    };
    const [proof] = await Promise.all([
      this.proofreader.read(text, prose, {
        signal,
        only,
        onPartial: onPartial && ((partial, progress) => onPartial(() => report(partial), progress)),
      }),
      workspace.isLive && !options.settled ? undefined : index?.ready(),
    ]);
    return report(proof);
  }

  /** Throws the `Refusal` for a file that the settings exclude, which need not be read then. */
  refuseExcluded(editorSettings?: unknown): void {
    const { path, named } = this.source;
    if (path === undefined || this.format === "commit") return;
    const project = this.workspace.project(path, editorSettings);
    const name = project.nameOf(path);
    if (project.scope.ignores(name)) throw new Refusal("excluded", 'not checked: it matches "ignorePaths"');
    if (named || project.scope.includes(name, this.isDocument)) return;
    const cause = this.isDocument ? "it does not match" : "it is no Markdown or LaTeX document and does not match";
    throw new Refusal("excluded", `not checked: ${cause} "include"`);
  }

  private policy(project: Project, index?: TermIndex): Policy {
    const { path } = this.source;
    if (this.terms?.version !== index?.version) {
      const isCell = path !== undefined && formatOfPath(path) === "notebook" && this.format !== "notebook";
      this.terms = { version: index?.version, terms: index?.terms(path, isCell) };
    }
    return { ...project.policy(path), terms: this.terms?.terms };
  }

  private async extract(text: string, project: Project): Promise<Prose> {
    if (this.format !== "latex") return this.parse(text);
    const { path } = this.source;
    const basis = (prose?: Prose) => JSON.stringify([project.latex, this.workspace.latex.version, prose?.links]);
    if (this.latex) {
      const prose = this.parse(text, this.latex.context);
      if (basis(prose) === this.latex.basis) return prose;
    }
    const version = this.workspace.latex.version;
    const loaded =
      path === undefined
        ? latexContext(project.latex)
        : await loadLatexContext(path, text, this.workspace.latexFiles(path), project.latex);
    const context = loaded.key === this.latex?.context.key ? this.latex.context : loaded;
    const prose = this.parse(text, context);
    this.latex = { context, basis: version === this.workspace.latex.version ? basis(prose) : "" };
    return prose;
  }

  private parse(text: string, latex?: LatexContext): Prose {
    const { last } = this;
    if (last?.text === text && last.latex === latex) return last.prose;
    try {
      this.last = { text, latex, prose: extract(text, this.format, { latex, previous: last?.prose }) };
      return this.last.prose;
    } catch (error) {
      throw new Refusal("unreadable", (error as Error).message);
    }
  }
}
