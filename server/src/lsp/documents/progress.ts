import type { Connection, WorkDoneProgressReporter } from "vscode-languageserver/node";
import type { Progress } from "../../check/document-analysis";

/** The progress of one document's long check. It shows from the first `report` until `end`. */
export class CheckProgress {
  private reporter?: Promise<WorkDoneProgressReporter | undefined>;

  constructor(
    private readonly connection: Connection,
    private readonly name: string,
  ) {}

  get isShown(): boolean {
    return this.reporter !== undefined;
  }

  report({ done, total }: Progress): void {
    this.reporter ??= this.connection.window.createWorkDoneProgress().then(
      (reporter) => {
        reporter.begin("Checking spelling", 0, this.name);
        return reporter;
      },
      () => undefined,
    );
    void this.reporter.then((reporter) => reporter?.report((100 * done) / total));
  }

  end(): void {
    void this.reporter?.then((reporter) => reporter?.done());
    this.reporter = undefined;
  }
}
