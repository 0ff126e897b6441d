import type { Connection } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../../check/finding";
import type { Notice } from "../../check/limits";
import type { Settings } from "../../project/settings/schema";
import { firstIndex } from "../../prose/mapped-text";
import { type Edit, overlaps } from "../../text/span";
import { diagnosticsOf } from "../editor/positions";
import { KnownSuggestions } from "./known-suggestions";
import { type DELAYS, Typing } from "./typing";

/** What a check has found in the text as it is now. */
export interface CheckOutcome {
  /** In order of position. */
  readonly findings: readonly Finding[];
  readonly notices: readonly Notice[];
  /** Whether models are still at work, so that more may be found. */
  readonly isPartial: boolean;
}

/** One change with more edits than this, as from a formatter, is not worth following underline by underline. */
const MOST_EDITS_FOLLOWED = 50;

/** Decides which findings of an open document the editor shows, so that none nags or flickers, and publishes them. */
export class Underlines {
  readonly suggestions = new KnownSuggestions();
  severity: Settings["severity"] = "information";
  /** Undefined from an edit until the next check has something to show. */
  private outcome?: CheckOutcome;
  /** In order of position, and moved along by each edit as the editor moves its underlines. */
  private shown: readonly Finding[] = [];
  /** Whether the editor still underlines a word that has been changed since. */
  private hasStale = false;
  private typing?: Typing;
  private published?: { readonly version: number; readonly json: string };

  constructor(
    private readonly connection: Connection,
    private readonly text: TextDocument,
    private readonly delays: typeof DELAYS,
  ) {}

  get isInWord(): boolean {
    return this.typing?.isInWord ?? false;
  }

  /** Takes note of edits that the text has just had. */
  edited(edits: readonly Edit[]): void {
    this.outcome = undefined;
    const before = this.shown.length;
    this.shown = edits.length > MOST_EDITS_FOLLOWED ? [] : edits.reduce(movedBy, this.shown);
    this.hasStale ||= this.shown.length < before;
    this.typing?.end();
    const last = edits.at(-1);
    this.typing = last && new Typing(last, this.text.getText(), this.delays, () => this.publish());
  }

  show(outcome: CheckOutcome): void {
    this.outcome = outcome;
    this.publish();
  }

  /** Whether showing these findings would add an underline, or take one from a word that has been changed. */
  wouldChangeWith(findings: readonly Finding[]): boolean {
    return this.hasStale || findings.some((finding) => isAbsent(finding, this.shown));
  }

  /** Shows what was held back, for a writer who has turned from typing to reviewing. */
  stopWaiting(): void {
    this.close();
    this.publish();
  }

  close(): void {
    this.typing?.end();
    this.typing = undefined;
  }

  publish(): void {
    const { outcome, text, shown } = this;
    if (!outcome) return;
    // The models that are still at work will mostly confirm what is shown, so it stays until they have answered.
    const kept = outcome.isPartial ? shown.filter((finding) => isAbsent(finding, outcome.findings)) : [];
    const all = [...outcome.findings, ...kept].sort((a, b) => a.start - b.start);
    const isShown = (finding: Finding) => overlapping(shown, finding)?.kind === finding.kind;
    this.shown = all.filter((finding) => !this.typing?.holdsBack(finding, isShown));
    this.hasStale = false;
    const findings = this.shown.map((finding) => this.suggestions.annotate(finding));
    const diagnostics = diagnosticsOf(text, { findings, notices: outcome.notices }, this.severity);
    const json = JSON.stringify(diagnostics);
    // A finding that is held back brings another publication, so this one is needed only if it has news.
    const mayWait = text.version === this.published?.version || findings.length < all.length;
    if (mayWait && json === this.published?.json) return;
    this.published = { version: text.version, json };
    void this.connection.sendDiagnostics({ uri: text.uri, version: text.version, diagnostics });
  }
}

/** A finding in the file's name has an empty span. It needs no model, so it is never waited for. */
function isAbsent(finding: Finding, findings: readonly Finding[]): boolean {
  return finding.start < finding.end && !overlapping(findings, finding);
}

function overlapping(findings: readonly Finding[], finding: Finding): Finding | undefined {
  const next = findings[firstIndex(findings.length, (index) => findings[index].end > finding.start)];
  return next && overlaps(next, finding) ? next : undefined;
}

/** The findings where an edit leaves them. Those whose own text it changes are dropped. */
function movedBy(findings: readonly Finding[], edit: Edit): Finding[] {
  const shift = edit.text.length - (edit.end - edit.start);
  return findings
    .filter((finding) => !overlaps(finding, edit))
    .map((finding) =>
      finding.start < edit.end ? finding : { ...finding, start: finding.start + shift, end: finding.end + shift },
    );
}
