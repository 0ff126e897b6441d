import { isAbsolute } from "node:path";
import { URI } from "vscode-uri";

/** The file or folder that a URI stands for; a notebook's cell stands for the notebook. Untitled text has none. */
export function pathOf(uri: string): string | undefined {
  if (!/^(?:file|vscode-notebook-cell):/i.test(uri)) return undefined;
  try {
    const parsed = URI.parse(uri);
    // Neovim calls a buffer without a name "file://".
    if (parsed.path === "/") return undefined;
    const { fsPath } = parsed.scheme.toLowerCase() === "file" ? parsed : parsed.with({ authority: "" });
    return isAbsolute(fsPath) ? fsPath : undefined;
  } catch {
    return undefined;
  }
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}
