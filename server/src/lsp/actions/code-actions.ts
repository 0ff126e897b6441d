import {
  type CodeAction,
  type CodeActionContext,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
  MessageType,
  Range,
} from "vscode-languageserver/node";
import type { Finding } from "../../check/finding";
import { Refusal } from "../../check/limits";
import type { Span } from "../../text/span";
import type { OpenDocument } from "../documents/open-document";
import type { Editor } from "../editor/editor";
import { diagnosticOf, SOURCE, spanOf } from "../editor/positions";
import { COMMANDS, FIX_ALL_KIND, FIX_ON_SAVE_KIND } from "../protocol";
import type { Session } from "../session";
import { confidentChange, FIX_ALL_TITLE, SettingsError } from "./fix-all";
import { type Offer, quickFixes } from "./quick-fixes";

/** A selection may hold hundreds of findings, and editors ask whenever it changes. */
const MOST_FINDINGS = 3;

/** Answers `textDocument/codeAction`. Only a finding under the cursor, or fix-all asked for by name, runs a model. */
export async function codeActions(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
  request: AbortSignal,
): Promise<(CodeAction | Command)[]> {
  const document = session.documents.get(textDocument.uri);
  if (!document || document.skipped) return [];
  const { editor } = session;
  const { untilEdited } = document;
  const signal = AbortSignal.any([request, untilEdited]);
  const only = context.only?.length ? context.only : undefined;
  const isAutomatic = context.triggerKind === CodeActionTriggerKind.Automatic;
  const argument = { uri: textDocument.uri, announce: true };
  const fixAll: Offer = { title: FIX_ALL_TITLE, command: COMMANDS.fixAll, argument };
  const canFixAll = editor.capabilities.workspace?.applyEdit === true;
  const actions: (CodeAction | Command)[] = [];
  try {
    if (!only || only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty)) {
      if (!isAutomatic || marked(context).length > 0) await document.caughtUp(signal);
      const findings = findingsAt(document, range, context);
      for (const finding of findings) {
        const offers = await quickFixes(session, document, finding, signal);
        const diagnostics = [diagnosticOf(document.text, document.suggestions.annotate(finding), document.severity)];
        actions.push(...offers.map((offer) => action(editor, offer, { kind: CodeActionKind.QuickFix, diagnostics })));
      }
      if (canFixAll && findings.length > 0 && document.findings.length > 1) {
        actions.push(action(editor, fixAll, { kind: CodeActionKind.QuickFix }));
      }
    }
    // Not for "source.fixAll", which many have on every save for their linters: prose is changed only when asked for.
    const kind = only?.find((asked) => asked === FIX_ALL_KIND || asked === FIX_ON_SAVE_KIND);
    if (kind) {
      const { change, notMade } = await confidentChange(session, document, signal);
      if (notMade) editor.showOnce(notMade, MessageType.Info);
      if (change.edits.length > 0) actions.push(action(editor, { title: FIX_ALL_TITLE, change }, { kind }));
    } else if (only?.includes(CodeActionKind.Source) && !isAutomatic && canFixAll && document.findings.length > 0) {
      actions.push(action(editor, fixAll, { kind: FIX_ALL_KIND }));
    }
  } catch (error) {
    if (error instanceof SettingsError) editor.showOnce(error.message, MessageType.Warning);
    else if (!untilEdited.aborted && !(error instanceof Refusal)) throw error;
  }
  // Some editors would apply edits that were made for an earlier text.
  return untilEdited.aborted ? [] : actions;
}

/** The ranges of our diagnostics, among those that the editor sent along. */
function marked({ diagnostics }: CodeActionContext): Range[] {
  const ours = Array.isArray(diagnostics) ? diagnostics.filter((diagnostic) => diagnostic?.source === SOURCE) : [];
  return ours.map((diagnostic) => diagnostic.range).filter(Range.is);
}

/** Those under the cursor; failing that, those that the editor names, which for some is all in the cursor's line. */
function findingsAt({ text, findings }: OpenDocument, range: Range, context: CodeActionContext): Finding[] {
  const touching = (spans: readonly Span[]) =>
    findings.filter((finding) => spans.some(({ start, end }) => finding.start <= end && start <= finding.end));
  const atCursor = touching([spanOf(text, range)]);
  const found = atCursor.length > 0 ? atCursor : touching(marked(context).map((named) => spanOf(text, named)));
  return found.slice(0, MOST_FINDINGS);
}

function action(editor: Editor, offer: Offer, details: Pick<CodeAction, "kind" | "diagnostics">): CodeAction | Command {
  const { title } = offer;
  const command: Command =
    "change" in offer
      ? { title, command: COMMANDS.applyFix, arguments: [offer.change] }
      : { title, command: offer.command, arguments: [offer.argument] };
  if (!editor.capabilities.textDocument?.codeAction?.codeActionLiteralSupport) return command;
  return "change" in offer
    ? { title, ...details, isPreferred: offer.isPreferred, edit: editor.workspaceEdit(offer.change) }
    : { title, ...details, command };
}
