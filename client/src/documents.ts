import { languages, type TextDocument, window } from "vscode";
import { activationEvents } from "../../package.json";
import { SOURCE_FORMATS } from "../../server/src/prose/comments/source-formats";

const PROGRAM_LANGUAGES = Object.values(SOURCE_FORMATS).flatMap(({ languageIds }) => languageIds.vscode ?? []);
const PROSE_LANGUAGES = activationEvents
  .map((event) => event.replace("onLanguage:", ""))
  .filter((language) => !PROGRAM_LANGUAGES.includes(language));

// Not every scheme: the old side of a diff, output and chat code blocks are documents too, but not the writer's.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

const prose = SCHEMES.flatMap((scheme) => PROSE_LANGUAGES.map((language) => ({ scheme, language })));
// Files alone: the command line does not read a notebook's code either.
const programs = PROGRAM_LANGUAGES.map((language) => ({ scheme: "file", language }));

export const selector = [...prose, ...programs];

export function isProse(document: TextDocument): boolean {
  return languages.match(prose, document) > 0;
}

/** Whether it is a source file, whose comments are checked only if the settings say so. */
export function isProgram(document: TextDocument): boolean {
  return languages.match(programs, document) > 0;
}

/** What the writer means by "this file": the active document, or all Markdown cells of the active notebook. */
export function activeDocuments(): TextDocument[] {
  const cells = window.activeNotebookEditor?.notebook.getCells().map((cell) => cell.document);
  const documents = cells ?? (window.activeTextEditor ? [window.activeTextEditor.document] : []);
  return documents.filter((document) => languages.match(selector, document) > 0);
}
