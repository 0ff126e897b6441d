import type { ChosenFix } from "../../check/finding";
import { combineFixes, WHY_LEFT } from "../../check/fixes/combine";
import { unreadableContext } from "../../project/neighbours/loaded-files";
import type { DocumentHost, OpenDocument } from "../documents/open-document";
import type { DocumentEdits } from "../editor/editor";
import { textEdits } from "../editor/positions";
import { quote } from "../editor/quote";
import type { FixAllResult } from "../protocol";

export const FIX_ALL_TITLE = "Fix all sure spelling errors in this file";

/** Stops fix-all. Settings that cannot be read may hold the very words and paths that were to be left alone. */
export class SettingsError extends Error {}

interface ConfidentChange {
  readonly change: DocumentEdits;
  readonly result: FixAllResult;
  /** A message about the sure fixes that cannot be made beside the others, if there are any. */
  readonly notMade?: string;
}

/**
 * The confident fixes for the text as it is now. It rejects if the text is edited meanwhile, or with a `SettingsError`.
 */
export async function confidentChange(
  session: DocumentHost,
  document: OpenDocument,
  request: AbortSignal,
): Promise<ConfidentChange> {
  const signal = AbortSignal.any([request, document.untilEdited]);
  const report = await document.settled(signal);
  const problem = await settingsProblem(session, document);
  if (problem) throw new SettingsError(`Nothing was fixed, since the settings cannot be relied on: ${problem}`);
  const confident = await report.confidentFixes({ signal });
  signal.throwIfAborted();
  const { edits, made, left } = combineFixes(confident.filter(({ finding }) => !document.ignores(report, finding)));
  const open = report.findings.filter((finding) => !document.ignores(report, finding));
  const { text } = document;
  return {
    change: { uri: text.uri, version: text.version, edits: textEdits(text, edits) },
    result: { fixed: made.length, left: open.length - made.length },
    notMade: left.length === 0 ? undefined : notMadeMessage(document, left),
  };
}

function notMadeMessage({ text }: OpenDocument, [{ finding }, ...others]: readonly ChosenFix[]): string {
  const place = `${quote(finding.word)} in line ${text.positionAt(finding.start).line + 1}`;
  return `${place} was not fixed: ${WHY_LEFT}${others.length > 0 ? `. The same holds for ${others.length} more` : ""}`;
}

/** The first thing that is wrong with the settings, lists and macro files that the document is read under. */
async function settingsProblem({ editor, engine }: DocumentHost, { path, text }: OpenDocument) {
  const [workspace, editorSettings] = await Promise.all([engine.workspace(), editor.settings.of(text.uri)]);
  if (editor.settings.isStandIn(editorSettings)) return "the editor has not yet sent its own";
  const project = workspace.project(path, editorSettings);
  const problem = project.problems[0] ?? project.unreadSettings(path);
  return problem ?? (path && (await unreadableContext(workspace, path, text.getText())));
}
