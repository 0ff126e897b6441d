import { dirname, join } from "node:path";
import { MessageType } from "vscode-languageserver/node";
import type { Finding, Fix } from "../../check/finding";
import { combineFixes } from "../../check/fixes/combine";
import { wordEntry } from "../../check/fixes/word-entry";
import { KINDS } from "../../check/kinds";
import type { Report } from "../../check/report";
import { isWeakSuggestion } from "../../check/sureness";
import { IGNORE_FILE } from "../../project/project";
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
  if (ranked.length > 0) document.showSuggestion(finding, ranked[0]);

  const { text } = document;
  const mend = (title: string, edits: readonly Edit[], isPreferred?: boolean): Offer => ({
    title,
    change: { uri: text.uri, version: text.version, edits: textEdits(text, edits) },
    isPreferred,
  });
  const fixes = ranked.filter((fix) => fix.edits.length > 0);
  const isPreferred = (fix: Fix) => fix === ranked[0] && !isWeakSuggestion(finding, fix);
  const offers = fixes.map((fix) => mend(titleOf(finding, fix.text), fix.edits, isPreferred(fix) || undefined));
  const [best] = fixes;
  const occurrences = best && actions.includes("fixEverywhere") ? report.fixEverywhere(finding, best) : [];
  const { edits, made, left } = combineFixes(occurrences);
  if (made.length > 1) {
    const where =
      left.length === 0
        ? `(${made.length} times)`
        : `that the markup allows (${made.length} of ${occurrences.length} times)`;
    const everywhere = mend(`${titleOf(finding, best.text)} everywhere ${where}`, edits);
    // A name that changes in one place alone breaks the program.
    if (finding.identifier === undefined) offers.push(everywhere);
    else offers.splice(0, 1, { ...everywhere, isPreferred: true }, mend(titleOf(finding, best.text), best.edits));
  }
  if (spacing.length > 0) offers.push(mend("Repair the spacing of this paragraph", spacing));
  return [...offers, ...(await waysToKeep(session, document, report, finding))];
}

async function waysToKeep({ engine }: Session, document: OpenDocument, report: Report, finding: Finding) {
  const { uri } = document.text;
  const { actions } = KINDS[finding.kind];
  const workspace = await engine.workspace();
  const projectList = workspace.wordListPath("project", document.path);
  const add = (title: string, word: string, list: "project" | "user"): Offer => ({
    title,
    command: COMMANDS.addWord,
    argument: { uri, word, list, writesTo: workspace.wordListPath(list, document.path) },
  });
  const offers: Offer[] = [];
  if (actions.includes("addPhrase")) {
    const phrase = report.phrase(finding);
    if (phrase) offers.push(add(`Allow the phrase ${quote(phrase)}`, phrase, projectList ? "project" : "user"));
  } else if (actions.includes("addWord")) {
    const entry = wordEntry(finding, report.findings);
    if (projectList) offers.push(add(`Add ${quote(entry)} to the project's word list`, entry, "project"));
    offers.push(add(`Add ${quote(entry)} to the user's word list`, entry, "user"));
  }
  const writesTo = projectList && !document.isFleeting ? join(dirname(projectList), IGNORE_FILE) : undefined;
  const argument = { uri, range: rangeOf(document.text, finding), text: finding.text, writesTo };
  return [...offers, { title: `Ignore ${quote(finding.word)} here`, command: COMMANDS.ignore, argument }];
}

function titleOf({ kind, word }: Finding, fix: string): string {
  const { fixTitle } = KINDS[kind];
  if (fixTitle) return fixTitle(quote(word), quote(fix));
  if (word.replaceAll(" ", "") === fix) return `Join ${quote(word)} into ${quote(fix)}`;
  if (fix.replaceAll(" ", "") === word) return `Split ${quote(word)} into ${quote(fix)}`;
  return `Change ${quote(word)} to ${quote(fix)}`;
}
