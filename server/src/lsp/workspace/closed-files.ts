import { createHash } from "node:crypto";
import type { Diagnostic } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Refusal } from "../../check/limits";
import { readDocument } from "../../project/disk/files";
import { readCode } from "../../project/disk/read-code";
import { withSuggestion } from "../documents/known-suggestions";
import type { Editor } from "../editor/editor";
import { diagnosticsOf } from "../editor/positions";
import { uriOf } from "../editor/uris";
import type { Engine } from "../engine/engine";

export interface ClosedFilesHost {
  readonly editor: Editor;
  readonly engine: Engine;
  isOpen(path: string): boolean;
  isTurnedOff(path: string): boolean;
}

export interface FileOutcome {
  readonly findings: number;
  /** Why over half of the file was passed over, if it was. */
  readonly unread?: string;
}

interface FollowedFile {
  /** The workspace folder whose editor settings hold for it. */
  folder: string;
  /** Its checks run one after another, so the last to publish is the last that was asked for. */
  lastCheck?: Promise<unknown>;
  /** A digest of the diagnostics that the editor shows for it; undefined for none. */
  shown?: string;
}

/** Takes the place of a digest where the diagnostics are those that the file had while it was open. */
const UNKNOWN = "unknown";

/** The files that a check of the workspace has reached, and their diagnostics while they are not open. */
export class ClosedFiles {
  private readonly files = new Map<string, FollowedFile>();

  constructor(private readonly around: ClosedFilesHost) {}

  /** The paths of all followed files. Those with findings come first, since the writer sees them change. */
  paths(): string[] {
    const all = [...this.files.keys()];
    return [
      ...all.filter((path) => this.files.get(path)?.shown),
      ...all.filter((path) => !this.files.get(path)?.shown),
    ];
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  follow(path: string, folder: string): void {
    const file = this.files.get(path);
    if (file) file.folder = folder;
    else this.files.set(path, { folder });
  }

  forget(path: string): void {
    void this.publish(path, []);
    this.files.delete(path);
  }

  /**
   * Publishes the findings of a followed file as it is on disk. A file that cannot be checked
   * loses its findings, and the cause is thrown.
   */
  check(path: string, signal: AbortSignal): Promise<FileOutcome> {
    const file = this.files.get(path);
    if (!file) return Promise.resolve({ findings: 0 });
    const before = file.lastCheck;
    const checked = Promise.resolve(before).then(() => this.update(path, file, signal));
    file.lastCheck = checked.catch(() => {
      // A file whose first check was cancelled is forgotten, or it would be checked later in the background.
      if (signal.aborted && !before) this.files.delete(path);
    });
    return checked;
  }

  /**
   * Takes note that the editor has opened the file or a cell of it. If it uses another URI, the diagnostics under ours
   * are cleared, or they would show twice.
   */
  opened(path: string, uri: string): void {
    const file = this.files.get(path);
    if (uri !== uriOf(path)) void this.publish(path, []);
    else if (file) file.shown = undefined;
  }

  /**
   * Takes over the diagnostics of a document that has closed. It gives false where the caller has to clear them
   * instead.
   */
  takeOver(path: string, uri: string): boolean {
    const file = this.files.get(path);
    if (!file || uri !== uriOf(path) || this.around.isOpen(path)) return false;
    file.shown = UNKNOWN;
    return true;
  }

  private async update(path: string, file: FollowedFile, signal: AbortSignal): Promise<FileOutcome> {
    const isOurs = () => this.files.get(path) === file && !this.around.isOpen(path);
    if (!isOurs()) return { findings: 0 };
    let diagnostics: Diagnostic[] = [];
    try {
      const { report, severity } = await this.read(path, file.folder, signal);
      signal.throwIfAborted();
      const findings = report.findings.map((finding) => withSuggestion(finding));
      const text = TextDocument.create(path, "", 0, report.source);
      diagnostics = diagnosticsOf(text, { findings, notices: report.notices }, severity);
      return { findings: findings.length, unread: report.unread };
    } finally {
      if (isOurs() && !signal.aborted) await this.publish(path, diagnostics);
    }
  }

  private async read(path: string, folder: string, signal: AbortSignal) {
    const { editor, engine } = this.around;
    if (this.around.isTurnedOff(path)) throw new Refusal("excluded", "it is turned off");
    const [workspace, editorSettings] = await Promise.all([engine.workspace(), editor.settings.of(uriOf(folder))]);
    // Opening makes the workspace watch the file's folder, so it comes first.
    const document = workspace.open({ path });
    const { encoding, severity } = workspace.project(path, editorSettings).settings;
    const read = document.isCodeOnly(editorSettings) ? readCode : readDocument;
    const report = await document.check(read(path, encoding).text, { editorSettings, signal, settled: true });
    return { report, severity };
  }

  /** Resolves once the message is written, so that a slow editor does not make thousands of them pile up. */
  private async publish(path: string, diagnostics: Diagnostic[]): Promise<void> {
    const file = this.files.get(path);
    const shown =
      diagnostics.length > 0 ? createHash("sha256").update(JSON.stringify(diagnostics)).digest("base64") : undefined;
    if (!file || file.shown === shown) return;
    file.shown = shown;
    await this.around.editor.connection.sendDiagnostics({ uri: uriOf(path), diagnostics });
  }
}
