import { isAbsolute } from "node:path";
import { URI } from "vscode-uri";

/** The file or folder that a URI stands for; a notebook's cell stands for the notebook. Untitled text has none. */
export function pathOf(uri: string): string | undefined {
  if (!/^(?:file|vscode-notebook-cell):/i.test(uri)) return undefined;
  try {
    const parsed = URI.parse(uri);
    // Neovim calls a buffer without a name "file://".
    if (parsed.path === "/") return undefined;
    const { fsPath } = parsed.scheme.toLowerCase() === "file" ? parsed : notebookOf(parsed);
    return isAbsolute(fsPath) ? fsPath : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A cell's URI has the authority of its notebook's. That names a network share and belongs to the path if the notebook
 * is a local file. Otherwise it names a remote window, and is dropped.
 */
function notebookOf(cell: URI): URI {
  // VS Code's fragment is the cell's number, an "s", and the notebook's scheme in base64.
  const isFile = cell.fragment.endsWith(`s${btoa("file")}`);
  return cell.with(isFile ? { scheme: "file" } : { authority: "" });
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}
