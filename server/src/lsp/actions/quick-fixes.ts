import { MessageType } from "vscode-languageserver/node";
import type { Finding, Fix } from "../../check/finding";
import { combineFixes } from "../../check/fixes/combine";
import { KINDS } from "../../check/kinds";
import { isWeakSuggestion } from "../../check/sureness";
import type { Edit } from "../../text/span";
import type { OpenDocument } from "../documents/open-document";
import { textEdits } from "../editor/positions";
import { quote } from "../editor/quote";
import type { Session } from "../session";
import { waysToKeep } from "./keep-word";
import type { Offer } from "./offer";

/** The ways to mend a finding, best first, and then the ways to keep it. */
export async function quickFixes(
  session: Session,
  document: OpenDocument,
  finding: Finding,
  signal: AbortSignal,
): Promise<Offer[]> {
  const { report } = document;
  if (!report) return [];
  const { actions } = KINDS[finding.kind];
  // A word can be added or ignored even while a model is damaged.
  const unlessFailed = <T>(answer: Promise<T[]>) =>
    answer.catch((error: Error): T[] => {
      signal.throwIfAborted();
      if (error.name !== "AbortError") session.editor.showOnce(error.message, MessageType.Error);
      return [];
    });
  const [[ranked = []], spacing] = await Promise.all([
    unlessFailed(report.fixes([finding], { signal })),
    actions.includes("repairSpacing") ? unlessFailed(report.repairSpacing(finding, { signal })) : [],
  ]);
  signal.throwIfAborted();
  if (ranked.length > 0) document.showSuggestion(finding, ranked[0]);

  const { text } = document;
  const mend = (title: string, edits: readonly Edit[], isPreferred?: boolean): Offer => ({
    title,
    change: { uri: text.uri, version: text.version, edits: textEdits(text, edits) },
    isPreferred,
  });
  const fixes = ranked.filter((fix) => fix.edits.length > 0);
  const isPreferred = (fix: Fix) => (fix === ranked[0] && !isWeakSuggestion(finding, fix)) || undefined;
  const everywhere = (fix: Fix, mayBePreferred: boolean): Offer[] => {
    const { edits, made, left } = combineFixes(
      actions.includes("fixEverywhere") ? report.fixEverywhere(finding, fix) : [],
    );
    if (made.length < 2) return [];
    const where =
      left.length === 0
        ? `(${made.length} times)`
        : `that the markup allows (${made.length} of ${made.length + left.length} times)`;
    return [
      mend(`${titleOf(finding, fix.text)} everywhere ${where}`, edits, mayBePreferred ? isPreferred(fix) : undefined),
    ];
  };
  // A name that is changed in one place alone breaks its program, so its change everywhere comes first.
  const renames = finding.identifier === undefined ? [] : fixes.flatMap((fix) => everywhere(fix, true));
  const offers = [
    ...renames,
    ...fixes.map((fix) =>
      mend(titleOf(finding, fix.text), fix.edits, renames.length > 0 ? undefined : isPreferred(fix)),
    ),
    ...(renames.length === 0 && fixes.length > 0 ? everywhere(fixes[0], false) : []),
  ];
  if (spacing.length > 0) offers.push(mend("Repair the spacing of this paragraph", spacing));
  return [...offers, ...(await waysToKeep(session, document, report, finding))];
}

function titleOf({ kind, word }: Finding, fix: string): string {
  const { fixTitle } = KINDS[kind];
  if (fixTitle) return fixTitle(quote(word), quote(fix));
  if (word.replaceAll(" ", "") === fix) return `Join ${quote(word)} into ${quote(fix)}`;
  if (fix.replaceAll(" ", "") === word) return `Split ${quote(word)} into ${quote(fix)}`;
  return `Change ${quote(word)} to ${quote(fix)}`;
}
