import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Connection, InitializeParams } from "vscode-languageserver/node";
import { isTable } from "../../project/settings/resolve";

const SECTION = "misprint";
/** Checking starts without the answer of an editor that takes longer than this. */
const PATIENCE_MS = 2_000;

/**
 * The editor's settings, not yet validated. Its answer to `workspace/configuration` wins over the settings that it has
 * pushed, and those win over its `initializationOptions`.
 */
export class EditorSettings {
  /** Called when the editor answers after checking has started without its answer, if that changes a setting. */
  onLateAnswer?: (scopeUri?: string) => void;
  private readonly initial: object;
  private readonly canAsk: boolean;
  private pushed: object = {};
  private readonly byScope = new Map<string | undefined, Promise<object>>();
  private readonly standIns = new WeakSet<object>();

  constructor(
    private readonly connection: Connection,
    { capabilities, initializationOptions }: InitializeParams,
  ) {
    this.initial = section(initializationOptions);
    this.canAsk = capabilities.workspace?.configuration === true;
  }

  /** The settings for a document or a folder. Without a URI, it gives the user's own. */
  of(scopeUri?: string): Promise<object> {
    const settings = this.byScope.get(scopeUri) ?? this.ask(scopeUri);
    this.byScope.set(scopeUri, settings);
    return settings;
  }

  /** Whether `of` gave these settings only because the editor had not answered in time. */
  isStandIn(settings: object): boolean {
    return this.standIns.has(settings);
  }

  changed(pushed: unknown): void {
    this.pushed = section(pushed);
    this.byScope.clear();
  }

  forget(scopeUri: string): void {
    this.byScope.delete(scopeUri);
  }

  private async ask(scopeUri?: string): Promise<object> {
    const merged = (answer?: unknown) => ({ ...this.initial, ...this.pushed, ...section(answer) });
    if (!this.canAsk) return merged();
    const answered = this.connection.workspace
      .getConfiguration({ scopeUri, section: SECTION })
      .then(merged, () => merged());
    const timely = await Promise.race([answered, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
    if (timely) return timely;
    const standIn = merged();
    this.standIns.add(standIn);
    const asked = this.byScope.get(scopeUri);
    void answered.then((late) => {
      if (!asked || this.byScope.get(scopeUri) !== asked) return;
      this.byScope.set(scopeUri, answered);
      if (!isDeepStrictEqual(late, standIn)) this.onLateAnswer?.(scopeUri);
    });
    return standIn;
  }
}

/** Some editors send their settings under our name, and some send them bare. */
function section(settings: unknown): object {
  if (!isTable(settings)) return {};
  return isTable(settings[SECTION]) ? settings[SECTION] : settings;
}
