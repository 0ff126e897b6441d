// Which rules of VS Code's TextMate grammars find the comments. The build copies the grammars that are named here.

export interface GrammarRule {
  readonly name?: string;
  readonly include?: string;
  readonly match?: string;
  readonly begin?: string;
  readonly end?: string;
  readonly patterns?: readonly GrammarRule[];
}

export type RuleRepository = Readonly<Record<string, GrammarRule>>;

export interface GrammarUse {
  /** Its name in the package tm-grammars. */
  readonly file: string;
  /**
   * The rules for comments, and for all that can hide a comment's marks. Without the rules for declarations a grammar
   * is many times faster, and is back in its first state after most lines. Left out, the grammar runs whole.
   */
  readonly rules?: (repository: RuleRepository, all: readonly GrammarRule[]) => GrammarRule[];
  /** Rules to put in place of the grammar's own, mostly of those that only colour the inside of a comment. */
  readonly replace?: Readonly<Record<string, readonly GrammarRule[]>>;
  /** Whether it runs whole, and so takes cubic time on some lines. */
  readonly isSlow?: boolean;
  /** The line that leads from the start of a file into code. */
  readonly prologue?: string;
}

const named = (names: string): GrammarRule[] => names.split(" ").map((name) => ({ include: `#${name}` }));

const each = (names: string, rules: GrammarRule[]) => Object.fromEntries(names.split(" ").map((name) => [name, rules]));

/** So that an apostrophe in `#error don't`, or a half-typed string, does not turn the rest of the file inside out. */
const endingWithLine = ({ patterns = [] }: GrammarRule): GrammarRule[] =>
  patterns.map((rule) =>
    /^string\.quoted\.(?:single|double)\.\w+$/.test(rule.name ?? "")
      ? { ...rule, end: String.raw`${rule.end}|(?<!\\)\n` }
      : rule,
  );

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

/** The "<T>" of "<T>(value: T) => T", which only the rules for types tell from a tag. */
const TYPE_PARAMETER = { match: String.raw`\s*<[A-Z]\w*>(?=\((?:\w+\??:|\)|\.\.\.|$))` };
/** The grammar knows only what stands inside "<?php" and "?>". */
const AROUND_PHP = { name: "string.unquoted.html", begin: String.raw`\A|\?>`, end: String.raw`<\?(?i:php|=|(?=\s))` };
/** All that follows is data, which the grammar goes on colouring. */
const RUBY_DATA = { name: "string.unquoted.data", begin: "^__END__$", end: "(?!)" };
/** The grammar knows neither PostgreSQL's dollar quotes nor MySQL's escaped apostrophe. */
const SQL_STRINGS = [
  { name: "string.quoted.dollar", begin: String.raw`(?<![\w$])(\$(?:[A-Za-z_]\w*)?\$)`, end: String.raw`\1` },
  { name: "string.quoted.single", match: String.raw`'(?:[^'\\]|\\[^']|\\'(?![\s,;)|]))*+'` },
];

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
  java: { file: "java", rules: ({ strings }) => [...named("comments"), ...endingWithLine(strings)] },
  kotlin: { file: "kotlin", rules: () => named("comments string-empty string-multiline string character") },
  swift: { file: "swift", rules: () => named("comments literals-string") },
  cpp: {
    file: "cpp",
    rules: ({ string_context }) => [...named("block_comment line_comment"), ...endingWithLine(string_context)],
  },
  csharp: {
    file: "csharp",
    rules: () => [
      ...named("preprocessor comment char-literal raw-interpolated-string raw-string-literal"),
      ...named("interpolated-string verbatim-interpolated-string verbatim-string-literal string-literal"),
    ],
    replace: { "xml-doc-comment": [] },
  },
  ruby: { file: "ruby", rules: (_, all) => [RUBY_DATA, ...all], isSlow: true },
  php: {
    file: "php",
    rules: () => [AROUND_PHP, ...named("comments heredoc string-double-quoted string-single-quoted string-backtick")],
    replace: { php_doc: [] },
    prologue: "<?php",
  },
  r: { file: "r", rules: () => named("comment raw-strings strings identifier-quoted") },
  shell: { file: "shellscript", isSlow: true },
  sql: { file: "sql", rules: () => [...SQL_STRINGS, ...named("comments strings")] },
  yaml: { file: "yaml", isSlow: true },
  toml: { file: "toml", isSlow: true },
} satisfies Record<string, GrammarUse>;

export type GrammarName = keyof typeof GRAMMARS;
