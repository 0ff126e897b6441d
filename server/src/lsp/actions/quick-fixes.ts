import { MessageType } from "vscode-languageserver/node";
import type { Finding } from "../../check/finding";
import { KINDS } from "../../check/kinds";
import type { Report } from "../../check/report";
import type { Edit } from "../../text/span";
import type { OpenDocument } from "../documents/open-document";
import type { DocumentEdits } from "../editor/editor";
import { rangeOf, textEdits } from "../editor/positions";
import { quote } from "../editor/quote";
import { COMMANDS } from "../protocol";
import type { Session } from "../session";

/** A code action, before it is put in the form that the editor takes. */
export type Offer =
  | { readonly title: string; readonly change: DocumentEdits; readonly isPreferred?: boolean }
  | { readonly title: string; readonly command: string; readonly argument: object };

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
  if (ranked.length > 0) document.showSuggestion(finding, ranked[0].text);

  const { text } = document;
  const mend = (title: string, edits: readonly Edit[], isPreferred?: boolean): Offer => ({
    title,
    change: { uri: text.uri, version: text.version, edits: textEdits(text, edits) },
    isPreferred,
  });
  const fixes = ranked.filter((fix) => fix.edits.length > 0);
  const offers = fixes.map((fix) => mend(titleOf(finding, fix.text), fix.edits, fix === ranked[0] || undefined));
  const [best] = fixes;
  const count = actions.includes("fixEverywhere") ? report.occurrences(finding).length : 0;
  if (best && count > 1) {
    offers.push(
      mend(`${titleOf(finding, best.text)} everywhere (${count} times)`, report.fixEverywhere(finding, best)),
    );
  }
  if (spacing.length > 0) offers.push(mend("Repair the spacing of this paragraph", spacing));
  return [...offers, ...(await waysToKeep(session, document, report, finding))];
}

async function waysToKeep({ engine }: Session, document: OpenDocument, report: Report, finding: Finding) {
  const { uri } = document.text;
  const { kind, word } = finding;
  const hasProject = (await engine.workspace()).wordListPath("project", document.path) !== undefined;
  const add = (title: string, entry: string, list: "project" | "user"): Offer => ({
    title,
    command: COMMANDS.addWord,
    argument: { uri, word: entry, list },
  });
  const offers: Offer[] = [];
  if (KINDS[kind].actions.includes("addPhrase")) {
    const phrase = report.phrase(finding);
    if (phrase) offers.push(add(`Allow the phrase ${quote(phrase)}`, phrase, hasProject ? "project" : "user"));
  } else if (KINDS[kind].actions.includes("addWord")) {
    if (hasProject) offers.push(add(`Add ${quote(word)} to the project's word list`, word, "project"));
    offers.push(add(`Add ${quote(word)} to the user's word list`, word, "user"));
  }
  const argument = { uri, range: rangeOf(document.text, finding), text: finding.text };
  return [...offers, { title: `Ignore ${quote(word)} here`, command: COMMANDS.ignore, argument }];
}

function titleOf({ kind, word }: Finding, fix: string): string {
  const { fixTitle } = KINDS[kind];
  if (fixTitle) return fixTitle(quote(word), quote(fix));
  if (word.replaceAll(" ", "") === fix) return `Join ${quote(word)} into ${quote(fix)}`;
  if (fix.replaceAll(" ", "") === word) return `Split ${quote(word)} into ${quote(fix)}`;
  return `Change ${quote(word)} to ${quote(fix)}`;
}
