// The rows that programming languages have in the table of formats.

import type { FormatContext } from "../context";
import { extractWith } from "../extract";
import type { Prose } from "../paragraph";
import type { GrammarName } from "./grammars";
import { loadGrammar } from "./load-grammar";
import { commentReader } from "./reader";

/** Spaces separate the entries of each list. `ids` are the language ids of VS Code, of Neovim and of other editors. */
function row(grammar: GrammarName, extensions: string, ...ids: [string, string, string?]) {
  const [vscode, neovim, others] = ids.map((list) => list?.split(" "));
  return {
    use: "comments" as const,
    extensions: extensions.split(" "),
    languageIds: { vscode, neovim, others: others ?? [] },
    async loadContext(): Promise<FormatContext> {
      await loadGrammar(grammar);
      return { key: grammar };
    },
    extract: (source: string, { previous }: { readonly previous?: Prose }) =>
      extractWith((ahead) => commentReader(ahead, grammar), source, previous),
  };
}

const REACT = "javascript javascriptreact typescriptreact";

export const SOURCE_FORMATS = {
  python: row("python", "py pyi pyw", "python", "python"),
  // TypeScript without JSX has a grammar of its own, because "<T>x" is a cast there.
  javascript: { ...row("tsx", "js mjs cjs jsx tsx", REACT, REACT, "js jsx tsx"), variantOf: "typescript" },
  typescript: row("typescript", "ts mts cts", "typescript", "typescript"),
  rust: row("rust", "rs", "rust", "rust"),
  go: row("go", "go", "go", "go"),
  java: row("java", "java", "java", "java"),
  kotlin: row("kotlin", "kt kts", "kotlin", "kotlin"),
  swift: row("swift", "swift", "swift", "swift"),
  cpp: row("cpp", "c h cc cpp cxx hh hpp hxx ipp cu cuh ino", "c cpp cuda-cpp", "c cpp cuda", "c++"),
  csharp: row("csharp", "cs csx", "csharp", "cs", "c-sharp"),
  ruby: { ...row("ruby", "rb rake gemspec", "ruby", "ruby"), fileNames: ["Gemfile", "Rakefile"] },
  php: row("php", "php", "php", "php"),
  r: row("r", "r", "r", "r"),
  shell: row("shell", "sh bash zsh ksh", "shellscript", "sh bash zsh", "shell"),
  sql: row("sql", "sql", "sql", "sql"),
  yaml: row("yaml", "yaml yml", "yaml dockercompose github-actions-workflow", "yaml"),
  toml: row("toml", "toml", "toml", "toml"),
};
