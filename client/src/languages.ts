/** VS Code's ids for the languages that go to the server. Each is also an activation event in package.json. */
export const LANGUAGES = [
  "markdown",
  "mdx",
  "rmd",
  "quarto",
  "latex",
  "tex",
  "rsweave",
  "plaintext",
  "git-commit",
  "scminput",
];
