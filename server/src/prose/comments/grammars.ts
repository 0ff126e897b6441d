// Which rules of VS Code's TextMate grammars find the comments. The build copies the grammars that are named here.

import { AROUND_PHP, C_MESSAGE, RUBY, TYPE_PARAMETER } from "./rules/additions";
import { endingWithLine, type GrammarRule, NESTING_COMMENT } from "./rules/common";
import { KOTLIN } from "./rules/kotlin";
import { SHELL, SHELL_PARTS } from "./rules/shell";
import { SQL } from "./rules/sql";

type RuleRepository = Readonly<Record<string, GrammarRule>>;

export interface GrammarUse {
  /** Its name in the package tm-grammars. Without one, all its rules are our own. */
  readonly file?: string;
  /**
   * Picks the rules for comments, and for strings and all else in which a comment's marks start no comment. Without its
   * other rules a grammar is many times faster, and is back in its first state after most lines. The default is all rules.
   */
  readonly rules?: (repository: RuleRepository, all: readonly GrammarRule[]) => readonly GrammarRule[];
  /** Named rules to add, or to put in place of the grammar's, mostly of those that only colour the inside of a comment. */
  readonly replace?: Readonly<Record<string, readonly GrammarRule[]>>;
  /** Whether it runs with all its rules, some of which take cubic time on a long line. */
  readonly isSlow?: boolean;
  /** The line after which code starts, in a language whose files start as plain text. */
  readonly prologue?: string;
}

const named = (names: string): GrammarRule[] => names.split(" ").map((name) => ({ include: `#${name}` }));

const each = (names: string, rules: GrammarRule[]) => Object.fromEntries(names.split(" ").map((name) => [name, rules]));

const stringsOf = ({ patterns = [] }: GrammarRule) => patterns.map(endingWithLine);

const script = (file: string, ...more: GrammarRule[]): GrammarUse => ({
  file,
  rules: (repository) => [
    ...named("shebang comment qstring-single qstring-double template"),
    // Division, which would otherwise start a regular expression.
    ...(repository["expression-operators"].patterns ?? []).filter((rule) =>
      (rule.match ?? rule.begin)?.includes("(/=)"),
    ),
    ...named("regex"),
    ...more,
  ],
  replace: { docblock: [] },
});

const PYTHON_BRACES = ["single", "multi"]
  .flatMap((lines) =>
    [1, 2].flatMap((n) => ["raw", "unicode"].map((kind) => `string-${lines}-bad-brace${n}-formatting-${kind}`)),
  )
  .join(" ");
const PYTHON_EXPRESSION = named("comments-base string line-continuation round-braces list curly-braces");

export const GRAMMARS = {
  python: {
    file: "python",
    rules: () => [...named("docstring-statement"), ...PYTHON_EXPRESSION],
    replace: {
      expression: PYTHON_EXPRESSION,
      ...each(
        "string-unicode-guts string-entity string-raw-guts docstring-guts-unicode",
        named("string-consume-escape"),
      ),
      ...each("codetags docstring-prompt", []),
      ...each(PYTHON_BRACES, []),
    },
  },
  typescript: script("typescript"),
  tsx: script("tsx", TYPE_PARAMETER, ...named("jsx")),
  rust: { file: "rust", rules: () => named("block-comments comments lifetimes strings") },
  go: { file: "go", rules: () => named("comments string_literals raw_string_literals runes") },
  java: { file: "java", rules: ({ strings }) => [...named("comments"), ...stringsOf(strings)] },
  kotlin: { rules: () => KOTLIN, replace: NESTING_COMMENT },
  swift: { file: "swift", rules: () => named("comments literals-string") },
  cpp: {
    file: "cpp",
    rules: ({ string_context }) => [C_MESSAGE, ...named("block_comment line_comment"), ...stringsOf(string_context)],
  },
  csharp: {
    file: "csharp",
    rules: () => [
      ...named("preprocessor comment char-literal raw-interpolated-string raw-string-literal"),
      ...named("interpolated-string verbatim-interpolated-string verbatim-string-literal string-literal"),
    ],
    replace: { "xml-doc-comment": [] },
  },
  ruby: {
    file: "ruby",
    rules: (_, all) => [...RUBY, ...all],
    // The grammar follows the brackets in a regular expression, which do not decide where Ruby ends it.
    replace: { regex_sub: named("interpolated_ruby escaped_char") },
    isSlow: true,
  },
  php: {
    file: "php",
    rules: () => [AROUND_PHP, ...named("comments heredoc string-double-quoted string-single-quoted string-backtick")],
    replace: { php_doc: [] },
    prologue: "<?php",
  },
  r: { file: "r", rules: () => named("comment raw-strings strings identifier-quoted") },
  shell: { rules: () => SHELL, replace: SHELL_PARTS },
  sql: { rules: () => SQL, replace: NESTING_COMMENT },
  yaml: { file: "yaml", isSlow: true },
  toml: { file: "toml", isSlow: true },
} satisfies Record<string, GrammarUse>;

export type GrammarName = keyof typeof GRAMMARS;
