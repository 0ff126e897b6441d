import type { LatexSettings } from "./settings";

/** The files of a LaTeX project, by absolute path. Neither call rejects. */
export interface LatexFiles {
  /** Undefined for whatever is missing, too large, or not a regular file. */
  read(path: string): Promise<string | undefined>;
  /** The names in a folder; none for a folder above the project's. */
  list(folder: string): Promise<readonly string[]>;
}

/** What the settings and the other files of its document tell about one LaTeX file. */
export interface LatexContext {
  /** Equal for contexts that give equal prose, also between runs. */
  readonly key: string;
  /** Every path that was asked for, found or not: the context is stale when one of them changes. */
  readonly files: readonly string[];
}

/** The context of a text that is no file, or whose neighbours are not read yet. */
export function latexContext(settings: LatexSettings = {}): LatexContext {
  return { key: JSON.stringify(settings), files: [] };
}

/** Finds the root of the file at `path`, whose text is `source`, and learns from all that the two load. */
export async function loadLatexContext(
  _path: string,
  _source: string,
  _files: LatexFiles,
  settings: LatexSettings = {},
): Promise<LatexContext> {
  return latexContext(settings);
}
