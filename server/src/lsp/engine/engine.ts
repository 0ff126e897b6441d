import { Checker, type CheckerOptions } from "../../check/checker";
import { EDITOR, FLAGS } from "../../project/project";
import { resolveSettings } from "../../project/settings/resolve";
import { Workspace, type WorkspaceOptions } from "../../project/workspace";
import type { EditorSettings } from "../editor/editor-settings";
import { keepingDetections } from "./kept-detections";
import type { Host, ModelChoice } from "./model-host";

export interface EngineOptions extends WorkspaceOptions {
  /** Called with the paths of every change on disk that the workspace is told of. */
  readonly onPaths: (paths: readonly string[]) => void;
}

class ObservedWorkspace extends Workspace {
  private readonly onPaths: EngineOptions["onPaths"];

  constructor(checker: Checker, options: EngineOptions) {
    super(checker, options);
    this.onPaths = options.onPaths;
  }

  override changed(paths: readonly string[]): void {
    super.changed(paths);
    this.onPaths(paths);
  }
}

/** The checking core for the models and the device that the user has chosen. It is built anew when they change. */
export class Engine {
  private current?: { readonly models: CheckerOptions; readonly workspace: Workspace };
  private choice?: { readonly values: object; readonly resolved: ModelChoice };
  private closed = false;

  constructor(
    private readonly host: Host,
    private readonly settings: EditorSettings,
    private options: EngineOptions,
  ) {}

  get folders(): readonly string[] {
    return this.options.folders;
  }

  /** Rejects with a `ModelError` for models that are missing or unreadable. */
  async workspace(): Promise<Workspace> {
    const values = await this.settings.of();
    if (this.closed) throw new Error("The server has been shut down");
    if (this.choice?.values !== values) {
      const layers = [
        { origin: EDITOR, values },
        { origin: FLAGS, values: this.options.flags },
      ];
      this.choice = { values, resolved: resolveSettings(layers).settings };
    }
    const models = this.host.load(this.choice.resolved);
    if (this.current?.models !== models) {
      this.current?.workspace.close();
      const checker = new Checker({ ...models, speller: keepingDetections(models.speller) });
      this.current = { models, workspace: new ObservedWorkspace(checker, this.options) };
    }
    return this.current.workspace;
  }

  /** Whether the user's settings now choose other models than those in use, even if the new ones fail to load. */
  async hasNewModels(): Promise<boolean> {
    const before = this.current?.workspace;
    return this.workspace().then(
      (workspace) => workspace !== before,
      () => !this.closed,
    );
  }

  setFolders(folders: readonly string[]): void {
    this.options = { ...this.options, folders };
    this.current?.workspace.setFolders(folders);
  }

  changed(paths: readonly string[]): void {
    this.current?.workspace.changed(paths);
  }

  close(): void {
    this.closed = true;
    this.current?.workspace.close();
    this.host.unload();
  }
}
