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
import { actionFor } from "./offer";
import { quickFixes } from "./quick-fixes";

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
  const { untilEdited } = document;
  const signal = AbortSignal.any([request, untilEdited]);
  const only = context.only?.length ? context.only : [CodeActionKind.Empty];
  // Zed names all kinds at every move of the cursor. Such a request is for the menu, and must not work out fix-all.
  const isForMenu = only.includes(CodeActionKind.QuickFix) || only.includes(CodeActionKind.Empty);
  try {
    const actions = isForMenu
      ? await menuActions(session, document, range, context, signal)
      : await sourceActions(session, document, context, signal);
    // Some editors would apply edits that were made for an earlier text.
    return untilEdited.aborted ? [] : actions;
  } catch (error) {
    if (error instanceof SettingsError) session.editor.showOnce(error.message, MessageType.Warning);
    else if (!untilEdited.aborted && !(error instanceof Refusal)) throw error;
    return [];
  }
}

async function menuActions(
  session: Session,
  document: OpenDocument,
  range: Range,
  context: CodeActionContext,
  signal: AbortSignal,
) {
  if (!isAutomatic(context) || marked(context).length > 0) await document.caughtUp(signal);
  const findings = findingsAt(document, range, context);
  const { suggestions, severity } = document.underlines;
  const actions: (CodeAction | Command)[] = [];
  for (const finding of findings) {
    const offers = await quickFixes(session, document, finding, signal);
    const diagnostics = [diagnosticOf(document.text, suggestions.annotate(finding), severity)];
    actions.push(
      ...offers.map((offer) => actionFor(session.editor, offer, { kind: CodeActionKind.QuickFix, diagnostics })),
    );
  }
  const hasOthers = findings.length > 0 && document.findings.length > 1;
  return hasOthers ? [...actions, ...fixAllCommand(session.editor, document, CodeActionKind.QuickFix)] : actions;
}

/**
 * Gives nothing for "source.fixAll", which many ask for on every save for their linters: prose is changed only by name.
 */
async function sourceActions(
  session: Session,
  document: OpenDocument,
  context: CodeActionContext,
  signal: AbortSignal,
) {
  const { editor } = session;
  const kind = context.only?.find((asked) => asked === FIX_ALL_KIND || asked === FIX_ON_SAVE_KIND);
  if (!kind) {
    const isAsked = context.only?.includes(CodeActionKind.Source) && !isAutomatic(context);
    return isAsked && document.findings.length > 0 ? fixAllCommand(editor, document, FIX_ALL_KIND) : [];
  }
  const { change, notMade } = await confidentChange(session, document, signal);
  if (notMade) editor.showOnce(notMade, MessageType.Info);
  return change.edits.length > 0 ? [actionFor(editor, { title: FIX_ALL_TITLE, change }, { kind })] : [];
}

/**
 * Fix-all as a command, whose edits are worked out only if it is chosen. The editor has to take edits from the server.
 */
function fixAllCommand(editor: Editor, { text: { uri } }: OpenDocument, kind: CodeActionKind) {
  const offer = { title: FIX_ALL_TITLE, command: COMMANDS.fixAll, argument: { uri, announce: true } };
  return editor.capabilities.workspace?.applyEdit ? [actionFor(editor, offer, { kind })] : [];
}

function isAutomatic({ triggerKind }: CodeActionContext): boolean {
  return triggerKind === CodeActionTriggerKind.Automatic;
}

/** The ranges of our diagnostics, among those that the editor sent along. */
function marked({ diagnostics }: CodeActionContext): Range[] {
  const ours = Array.isArray(diagnostics) ? diagnostics.filter((diagnostic) => diagnostic?.source === SOURCE) : [];
  return ours.map((diagnostic) => diagnostic.range).filter(Range.is);
}

/**
 * The findings under the cursor. Where there are none, it takes those whose diagnostics came with the request, as some
 * editors send all of the cursor's line.
 */
function findingsAt({ text, findings }: OpenDocument, range: Range, context: CodeActionContext): Finding[] {
  const touching = (spans: readonly Span[]) =>
    findings.filter((finding) => spans.some(({ start, end }) => finding.start <= end && start <= finding.end));
  const atCursor = touching([spanOf(text, range)]);
  const found = atCursor.length > 0 ? atCursor : touching(marked(context).map((named) => spanOf(text, named)));
  return found.slice(0, MOST_FINDINGS);
}
