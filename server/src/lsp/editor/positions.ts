import { type Diagnostic, DiagnosticSeverity, type Range, type TextEdit } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../../check/finding";
import type { Notice } from "../../check/limits";
import type { Settings } from "../../project/settings/schema";
import type { Edit, Span } from "../../text/span";

export const SOURCE = "misprint";

const SEVERITIES: Record<Settings["severity"], DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function rangeOf(text: TextDocument, { start, end }: Span): Range {
  return { start: text.positionAt(start), end: text.positionAt(end) };
}

/** A range may be backwards, or reach past the end of a line or of the text. */
export function spanOf(text: TextDocument, range: Range): Span {
  const offsets = [text.offsetAt(range.start), text.offsetAt(range.end)];
  return { start: Math.min(...offsets), end: Math.max(...offsets) };
}

export function textEdits(text: TextDocument, edits: readonly Edit[]): TextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(text, edit), newText: edit.text }));
}

export function diagnosticOf(text: TextDocument, finding: Finding, severity: Settings["severity"]): Diagnostic {
  const { kind: code, message } = finding;
  return { range: rangeOf(text, finding), severity: SEVERITIES[severity], code, source: SOURCE, message };
}

/** A limit that stopped the check gets a diagnostic at that place, so that unchecked text is not taken for clean. */
export function diagnosticsOf(
  text: TextDocument,
  { findings, notices }: { readonly findings: readonly Finding[]; readonly notices: readonly Notice[] },
  severity: Settings["severity"],
): Diagnostic[] {
  const limits = notices.map(({ offset, message }) => ({
    range: rangeOf(text, { start: offset, end: offset }),
    severity: DiagnosticSeverity.Information,
    code: "limit",
    source: SOURCE,
    message,
  }));
  return [...findings.map((finding) => diagnosticOf(text, finding, severity)), ...limits];
}
