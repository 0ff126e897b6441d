import { languages, type TextDocument, window } from "vscode";
import { activationEvents } from "../../package.json";

/** The languages that go to the server are those for which the extension starts. */
const LANGUAGES = activationEvents.map((event) => event.replace("onLanguage:", ""));

// Not every scheme: the old side of a diff, output and chat code blocks are documents too, but not the writer's.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

export const selector = SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language })));

/** What the writer means by "this file": the active document, or all Markdown cells of the active notebook. */
export function activeDocuments(): TextDocument[] {
  const cells = window.activeNotebookEditor?.notebook.getCells().map((cell) => cell.document);
  const documents = cells ?? (window.activeTextEditor ? [window.activeTextEditor.document] : []);
  return documents.filter((document) => languages.match(selector, document) > 0);
}
