import { dirname } from "node:path";
import type { Diagnostic } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { isWithin, readText } from "../project/files";
import type { Project } from "../project/project";
import { Watcher } from "../project/watcher";
import type { Editor } from "./editor";
import type { Engine } from "./engine";
import { diagnosticsOf } from "./positions";
import { uriOf } from "./uris";

interface Listed {
  /** The workspace folder whose editor settings hold for it. */
  readonly folder: string;
  /** What it was checked under. A change of settings or lists makes a new one. */
  readonly project: Project;
}

/** The findings that a check of the workspace left in files that are not open. They follow the files and the lists. */
export class ClosedFiles {
  private readonly listed = new Map<string, Listed>();
  private readonly closing = new AbortController();
  private readonly watcher = new Watcher((paths) => this.refresh(paths));
  private refreshed = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly engine: Engine,
    private readonly isOpen: (path: string) => boolean,
  ) {}

  /** Publishes the file's findings, and gives their number. */
  async check(path: string, folder: string, signal: AbortSignal): Promise<number> {
    const { workspace, editorSettings, project } = await this.setting(path, folder);
    const { text } = readText(path);
    const report = await workspace.open({ path }).check(text, { editorSettings, signal, settled: true });
    signal.throwIfAborted();
    const diagnostics = diagnosticsOf(TextDocument.create(path, "", 0, text), report, project.settings.severity);
    if (diagnostics.length === 0 || this.isOpen(path)) this.drop(path);
    else {
      this.listed.set(path, { folder, project });
      this.watcher.add(dirname(path));
      this.publish(path, diagnostics);
    }
    return report.findings.length;
  }

  drop(path: string): void {
    if (this.listed.delete(path)) this.publish(path, []);
  }

  keepOnly(paths: ReadonlySet<string>): void {
    for (const path of this.listed.keys()) if (!paths.has(path)) this.drop(path);
  }

  /** Checks again the files at or below `changed`, and those whose settings or lists are no longer the same. */
  refresh(changed: readonly string[] = []): void {
    const { signal } = this.closing;
    this.refreshed = this.refreshed.then(async () => {
      for (const [path, { folder, project }] of this.listed) {
        try {
          if (!this.engine.folders.includes(folder)) this.drop(path);
          else if (changed.some((at) => isWithin(at, path)) || project !== (await this.setting(path, folder)).project) {
            await this.check(path, folder, signal);
          }
        } catch {
          this.drop(path);
        }
      }
    });
  }

  close(): void {
    this.closing.abort();
    this.watcher.close();
    this.listed.clear();
  }

  private async setting(path: string, folder: string) {
    const workspace = await this.engine.workspace();
    const editorSettings = await this.editor.settings.of(uriOf(folder));
    return { workspace, editorSettings, project: workspace.project(path, editorSettings) };
  }

  private publish(path: string, diagnostics: Diagnostic[]): void {
    void this.editor.connection.sendDiagnostics({ uri: uriOf(path), diagnostics });
  }
}
