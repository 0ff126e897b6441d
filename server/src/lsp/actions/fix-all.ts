import { unreadableContext } from "../../project/loaded-files";
import type { DocumentHost, OpenDocument } from "../documents/open-document";
import type { DocumentEdits } from "../editor/editor";
import { textEdits } from "../editor/positions";
import type { FixAllResult } from "../protocol";

export const FIX_ALL_TITLE = "Fix all sure spelling errors in this file";

/** Wrong settings may have dropped the very words and paths that were to be left alone. */
export class SettingsError extends Error {}

/** The confident fixes for the text as it is now. It rejects if the text is edited meanwhile, or with a `SettingsError`. */
export async function confidentChange(
  session: DocumentHost,
  document: OpenDocument,
  request: AbortSignal,
): Promise<{ change: DocumentEdits; result: FixAllResult }> {
  const signal = AbortSignal.any([request, document.untilEdited]);
  const report = await document.settled(signal);
  const problem = await settingsProblem(session, document);
  if (problem) throw new SettingsError(`Nothing was fixed, since the settings cannot be relied on: ${problem}`);
  const confident = await report.confidentFixes({ signal });
  signal.throwIfAborted();
  const fixes = confident.filter(({ finding }) => !document.ignores(report, finding));
  const open = report.findings.filter((finding) => !document.ignores(report, finding));
  const { text } = document;
  const edits = fixes.flatMap(({ fix }) => textEdits(text, fix.edits));
  return {
    change: { uri: text.uri, version: text.version, edits },
    result: { fixed: fixes.length, left: open.length - fixes.length },
  };
}

/** The first thing that is wrong with the settings, lists and macro files that the document is read under. */
async function settingsProblem({ editor, engine }: DocumentHost, { path, text }: OpenDocument) {
  const [workspace, editorSettings] = await Promise.all([engine.workspace(), editor.settings.of(text.uri)]);
  if (editor.settings.isStandIn(editorSettings)) return "the editor has not yet sent its own";
  const [problem] = workspace.project(path, editorSettings).problems;
  return problem ?? (path && (await unreadableContext(workspace, path, text.getText())));
}
