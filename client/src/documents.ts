import { languages, type TextDocument, window } from "vscode";
import prose from "./prose.json";

// Other schemes hold text that the writer does not edit, such as the old side of a diff, output and the code blocks of
// a chat.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"];

const proseLanguages = SCHEMES.flatMap((scheme) => prose.languages.map((language) => ({ scheme, language })));

/**
 * Every file goes to the server, which knows from the settings whether to check it. A notebook's code cells do not,
 * since the command line does not read them either.
 */
export const selector = [...proseLanguages, { scheme: "file" }];

/**
 * The file's extension counts as well as its language, since VS Code gives files such as SKILL.md a language of their
 * own.
 */
export function isProse(document: TextDocument): boolean {
  if (languages.match(proseLanguages, document) > 0) return true;
  const name = document.fileName.toLowerCase();
  return document.uri.scheme === "file" && prose.extensions.some((extension) => name.endsWith(`.${extension}`));
}

/** What the writer means by "this file": the active document, or all Markdown cells of the active notebook. */
export function activeDocuments(): TextDocument[] {
  const cells = window.activeNotebookEditor?.notebook.getCells().map((cell) => cell.document);
  const documents = cells ?? (window.activeTextEditor ? [window.activeTextEditor.document] : []);
  return documents.filter((document) => languages.match(selector, document) > 0);
}
