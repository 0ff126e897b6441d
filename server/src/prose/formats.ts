// The table of formats. After a change to it, run `npm run generate`.

import { asciidocReader } from "./asciidoc/reader";
import type { Reader } from "./blocks";
import { SOURCE_FORMATS } from "./comments/source-formats";
import type { ContextRequest, FormatContext } from "./context";
import { extractWith } from "./extract";
import { PAGE_FORMATS } from "./html/formats";
import { extractBibliography } from "./latex/bibliography";
import { loadLatexContext } from "./latex/context";
import { latexReader } from "./latex/reader";
import type { Lookahead } from "./lookahead";
import { markdownReader } from "./markdown/reader";
import { extractNotebook } from "./notebook/notebook";
import type { Prose } from "./paragraph";
import { plainReader } from "./plain/reader";
import { rstReader } from "./rst/reader";
import { typstReader } from "./typst/reader";

export interface ExtractOptions {
  /** What the format's `loadContext` gave. */
  readonly context?: FormatContext;
  /** The result for an earlier text of the same document. It changes the cost, never the result. */
  readonly previous?: Prose;
}

export interface FormatDefinition {
  /**
   * - document: checked in folders and in the editor.
   * - message: a commit message. It is checked even if its path is ignored, since git writes every message to that path.
   * - evidence: read for the project's terms.
   * - comments: a program or a web page, which is checked if it is named or the setting `comments` is on.
   * - other: checked only if it is named, or matches `include`.
   */
  readonly use: "document" | "message" | "evidence" | "comments" | "other";
  /** In lower case, without the dot. */
  readonly extensions?: readonly string[];
  readonly fileNames?: readonly string[];
  /** Files that editors give this format's language id, but that are no documents. */
  readonly supportExtensions?: readonly string[];
  /** The language ids that our VS Code and Neovim clients send, and those of other editors. */
  readonly languageIds?: Readonly<Partial<Record<"vscode" | "neovim" | "others", readonly string[]>>>;
  /** The format that editors may take its files for, as they take MDX for Markdown. The file's name then decides. */
  readonly variantOf?: string;
  /** Loads what the reader needs besides the text. */
  readonly loadContext?: (request: ContextRequest) => Promise<FormatContext>;
  readonly extract: (source: string, options: ExtractOptions) => Prose;
}

/** For a format that is read block by block, so that an edit costs only its own blocks. */
function byBlocks<Context extends FormatContext>(
  makeReader: (ahead: Lookahead, context?: Context) => Reader,
): FormatDefinition["extract"] {
  return (source, { context, previous }) =>
    extractWith((ahead) => makeReader(ahead, context as Context | undefined), source, previous);
}

const TABLE = {
  markdown: {
    use: "document",
    extensions: ["md", "markdown", "mdown", "mkd", "rmd", "qmd"],
    languageIds: {
      vscode: ["markdown", "rmd", "quarto", "prompt", "instructions", "chatagent", "skill", "juliamarkdown"],
      neovim: ["markdown", "rmd", "quarto"],
      others: ["gfm", "pandoc", "rmarkdown", "qmd"],
    },
    extract: byBlocks((ahead) => markdownReader(ahead, "markdown")),
  },
  mdx: {
    use: "document",
    extensions: ["mdx"],
    languageIds: { vscode: ["mdx"], neovim: ["mdx"], others: ["markdown.mdx"] },
    variantOf: "markdown",
    extract: byBlocks((ahead) => markdownReader(ahead, "mdx")),
  },
  latex: {
    use: "document",
    extensions: ["tex", "ltx", "latex", "rnw"],
    supportExtensions: ["sty", "cls", "bbl", "bbx", "cbx", "def", "dtx", "ins", "aux", "toc", "tikz", "pgf"],
    languageIds: { vscode: ["latex", "tex", "rsweave"], neovim: ["tex", "plaintex", "rnoweb"], others: ["plain-tex"] },
    loadContext: loadLatexContext,
    extract: byBlocks(latexReader),
  },
  rst: {
    use: "document",
    extensions: ["rst", "rest"],
    languageIds: { vscode: ["restructuredtext"], neovim: ["rst"] },
    extract: byBlocks(rstReader),
  },
  typst: {
    use: "document",
    extensions: ["typ"],
    languageIds: { vscode: ["typst"], neovim: ["typst"] },
    extract: byBlocks(typstReader),
  },
  asciidoc: {
    use: "document",
    extensions: ["adoc", "asciidoc"],
    languageIds: { vscode: ["asciidoc"], neovim: ["asciidoc"], others: ["adoc"] },
    extract: byBlocks(asciidocReader),
  },
  bibtex: { use: "evidence", extensions: ["bib"], extract: extractBibliography },
  notebook: { use: "document", extensions: ["ipynb"], extract: extractNotebook },
  text: {
    use: "other",
    languageIds: { vscode: ["plaintext"], others: ["text"] },
    extract: byBlocks((ahead) => plainReader(ahead, "text")),
  },
  commit: {
    use: "message",
    fileNames: ["COMMIT_EDITMSG", "MERGE_MSG", "TAG_EDITMSG", "SQUASH_MSG"],
    languageIds: { vscode: ["git-commit", "scminput"], neovim: ["gitcommit"] },
    extract: byBlocks((ahead) => plainReader(ahead, "commit")),
  },
  ...PAGE_FORMATS,
  ...SOURCE_FORMATS,
} satisfies Record<string, FormatDefinition>;

export type Format = keyof typeof TABLE;
export const FORMATS: Readonly<Record<Format, FormatDefinition>> = TABLE;

/** Throws only a `PastLimit`, and an error for a notebook that is not JSON. */
export function extract(source: string, format: Format, options: ExtractOptions = {}): Prose {
  return FORMATS[format].extract(source, options);
}
