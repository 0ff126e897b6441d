// What a format may need besides a document's own text.

import type { FormatSettings } from "./settings";

/** The files around a document, by absolute path. Neither call rejects. */
export interface ContextFiles {
  /** Undefined for whatever is missing, too large, or not a regular file. */
  read(path: string): Promise<string | undefined>;
  /** The names in a folder; none for a folder above the project's. */
  list(folder: string): Promise<readonly string[]>;
}

export interface ContextRequest {
  readonly source: string;
  readonly settings: FormatSettings;
  /** Where the document lies. Without it no other file is read. */
  readonly location?: { readonly path: string; readonly files: ContextFiles };
}

/** What a format has loaded for one document, such as the macros of other files. Only that format looks inside. */
export interface FormatContext {
  /** Equal for contexts that give equal prose, also between runs. */
  readonly key: string;
  /** The other files whose text is part of the same document, by absolute path. */
  readonly related?: readonly string[];
}
