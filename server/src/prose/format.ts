/** "markdown" covers R Markdown and Quarto; "notebook" is the JSON of an `.ipynb` file; "commit" is a git message. */
export type Format = "markdown" | "mdx" | "latex" | "notebook" | "commit" | "text";

const FILE_NAMES: readonly (readonly [Format, RegExp])[] = [
  ["markdown", /\.(?:md|markdown|mdown|mkd|rmd|qmd)$/i],
  ["mdx", /\.mdx$/i],
  ["latex", /\.(?:tex|ltx|latex|rnw)$/i],
  ["notebook", /\.ipynb$/i],
  ["commit", /(?:^|[\\/])(?:COMMIT_EDITMSG|MERGE_MSG|TAG_EDITMSG|SQUASH_MSG)$/],
];

const LANGUAGES: readonly (readonly [Format, readonly string[]])[] = [
  ["markdown", ["markdown", "gfm", "pandoc", "rmd", "rmarkdown", "quarto", "qmd"]],
  ["mdx", ["mdx", "markdown.mdx"]],
  ["latex", ["latex", "tex", "plaintex", "plain-tex", "rnoweb", "rsweave"]],
  ["commit", ["gitcommit", "git-commit", "scminput"]],
  ["text", ["plaintext", "text"]],
];

/** The format of a file that is checked by default; undefined for any other, plain text included. */
export function formatOfPath(path: string): Format | undefined {
  return FILE_NAMES.find(([, name]) => name.test(path))?.[0];
}

/** The format for an editor's language id; undefined where the language is none that we read. */
export function formatOfLanguage(languageId: string): Format | undefined {
  return LANGUAGES.find(([, ids]) => ids.includes(languageId.toLowerCase()))?.[0];
}
