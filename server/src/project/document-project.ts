import type { DocumentCoverage, DocumentOrigin, DocumentProject } from "../check/document";
import type { Wording } from "../check/fixes/names";
import type { Policy } from "../check/policy";
import type { Terms } from "../check/vocabulary/terms";
import { formatOfPath, isGuessedFile } from "../prose/choose-format";
import type { ContextFiles } from "../prose/context";
import { FORMATS, type Format } from "../prose/formats";
import type { NameSearch } from "./neighbours/name-search";
import type { TermIndex } from "./neighbours/term-index";
import type { Project } from "./project";

/** What a workspace knows of a path as things stand now. */
export interface ProjectLookup {
  /** Whether it is an editor's, which hears of changes. */
  readonly isLive: boolean;
  readonly contextVersion: number;
  project(path?: string, editorSettings?: unknown): Project;
  index(path?: string): TermIndex | undefined;
  names(path?: string): NameSearch | undefined;
  contextFiles(path: string): ContextFiles;
}

/** A workspace's settings, terms and files, as one document sees them. */
export class ProjectView implements DocumentProject {
  private terms?: { version?: object; terms?: Terms };
  private covered?: { project: Project; coverage: DocumentCoverage };

  constructor(
    private readonly workspace: ProjectLookup,
    private readonly origin: DocumentOrigin,
    private readonly format: Format,
  ) {}

  coverage(editorSettings: unknown): DocumentCoverage {
    const project = this.workspace.project(this.origin.path, editorSettings);
    // A change of settings makes a new project.
    if (this.covered?.project !== project) this.covered = { project, coverage: this.coverageIn(project) };
    return this.covered.coverage;
  }

  private coverageIn(project: Project): DocumentCoverage {
    const { path } = this.origin;
    if (FORMATS[this.format].use === "message") return {};
    if (path === undefined) return { code: project.settings.code ? { name: "", checksName: false } : undefined };
    const code = project.checksCode(path) ? { name: project.nameOf(path), checksName: !this.isCell } : undefined;
    return { noProse: this.whyNoProse(project, path), code };
  }

  private whyNoProse(project: Project, path: string): string | undefined {
    const name = project.nameOf(path);
    const ignoredBy = project.scope.ignoredBy(name);
    if (ignoredBy) return `it matches ${ignoredBy}`;
    const isDocument = project.scope.isDocument(this.format, path);
    if (project.scope.includes(name, isDocument)) return undefined;
    // A hook names every file, and with `code` a file of an unknown type has a better reader than that for plain text.
    const isData = project.settings.code && this.format === "text" && isGuessedFile(this.format, path);
    if (this.origin.named) return isData ? "it is a lock file, or generated, vendored or translated" : undefined;
    if (!isDocument && FORMATS[this.format].use === "comments") return 'it is a source file, and "comments" is off';
    return `${isDocument ? "it does not match" : "it is in no format that is checked by default, and does not match"} "include"`;
  }

  contextInputs(editorSettings: unknown) {
    const { workspace } = this;
    const { path } = this.origin;
    return {
      version: workspace.contextVersion,
      settings: workspace.project(path, editorSettings).formatSettings,
      location: path === undefined ? undefined : { path, files: workspace.contextFiles(path) },
    };
  }

  async awaitTerms(settled: boolean): Promise<void> {
    if (settled || !this.workspace.isLive) await this.workspace.index(this.origin.path)?.ready();
  }

  async findNames(groups: readonly (readonly Wording[])[]): Promise<boolean[]> {
    const { path } = this.origin;
    return (await this.workspace.names(path)?.find(groups, this.isCell ? undefined : path)) ?? [];
  }

  /** Whether the document is one cell of a notebook, whose other cells are known only from the saved file. */
  private get isCell(): boolean {
    const { path } = this.origin;
    return path !== undefined && formatOfPath(path) === "notebook" && this.format !== "notebook";
  }

  policy(editorSettings: unknown): Policy {
    const { path } = this.origin;
    const index = this.workspace.index(path);
    // An editor's first findings come before the index is started, so that a large project does not delay them.
    if (this.workspace.isLive) setImmediate(() => index?.ready());
    if (this.terms?.version !== index?.version) {
      this.terms = { version: index?.version, terms: index?.terms(path, this.isCell) };
    }
    return { ...this.workspace.project(path, editorSettings).policy(path), terms: this.terms?.terms };
  }
}
