import { dirname, join } from "node:path";
import type { Finding } from "../../check/finding";
import { wordEntry } from "../../check/fixes/word-entry";
import { KINDS } from "../../check/kinds";
import type { Report } from "../../check/report";
import { IGNORE_FILE } from "../../project/project";
import type { OpenDocument } from "../documents/open-document";
import { rangeOf } from "../editor/positions";
import { quote } from "../editor/quote";
import { COMMANDS } from "../protocol";
import type { Session } from "../session";
import type { Offer } from "./offer";

/** The ways to end a finding without changing the text: a word list or the ignore file. */
export async function waysToKeep({ engine }: Session, document: OpenDocument, report: Report, finding: Finding) {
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
