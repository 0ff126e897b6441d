// Our own TextMate rules, for the syntax that the published grammars mistake. They are in Oniguruma's syntax.

export interface GrammarRule {
  readonly name?: string;
  readonly contentName?: string;
  readonly include?: string;
  readonly match?: string;
  readonly begin?: string;
  readonly beginCaptures?: Readonly<Record<number, GrammarRule>>;
  readonly end?: string;
  readonly patterns?: readonly GrammarRule[];
}

/** The scope of syntax after which a string may be taken for code, or code for a string. */
export const AMBIGUOUS = "invalid.ambiguous";

/** The scope of a string that holds a program, whose comments are read. */
export const QUOTED_PROGRAM = "meta.quoted-program";

const { raw } = String;
const ALL = [{ include: "$self" }];
const ESCAPE = { match: raw`\\.` };

/** So that an apostrophe in `#error don't`, or a half-typed string, does not turn the rest of the file inside out. */
export function endingWithLine(rule: GrammarRule): GrammarRule {
  if (!/^string\.quoted\.(?:single|double)\.\w+$/.test(rule.name ?? "")) return rule;
  const patterns = [...(rule.patterns ?? []), { name: AMBIGUOUS, match: raw`[^\\\n]$` }];
  return { ...rule, end: raw`${rule.end}|(?<!\\)\n`, patterns };
}

/**
 * A heredoc ends at a line that holds nothing but its name, after `indent`. `opener` has two groups, for a quotation mark
 * and for the name. Where one line opens several, the last one's name ends them all.
 */
function heredoc(opener: string, indent: string): GrammarRule {
  return {
    begin: raw`(?<!<)(<<[-~]?["']?[A-Z_][^#<]*?)?${opener}\2(?![^#<]*<<[-~]?(?:["']\w|[A-Z_]))(?!\w)(.*)`,
    beginCaptures: { 1: { name: AMBIGUOUS }, 4: { patterns: ALL } },
    end: raw`^${indent}\3$`,
    contentName: "string.unquoted.heredoc",
  };
}

const QUOTED_NAME = raw`(["'\x60])([^"'\x60\n]+)`;

/** These hold free text, in which an apostrophe starts nothing. */
export const C_MESSAGE = { match: raw`^\s*#\s*(?:error|warning|pragma\s+(?:mark|region))\b.*?(?=//|/\*|$)` };

/** The "<T>" of "<T>(value: T) => T", which only the rules for types tell from a tag. */
export const TYPE_PARAMETER = { match: raw`\s*<[A-Z]\w*>(?=\((?:\w+\??:|\)|\.\.\.|$))` };

/** The grammar knows only what stands inside "<?php" and "?>". */
export const AROUND_PHP = { name: "string.unquoted.html", begin: raw`\A|\?>`, end: raw`<\?(?i:php|=|(?=\s))` };

export const RUBY: readonly GrammarRule[] = [
  // All that follows is data, which the grammar goes on colouring.
  { name: "string.unquoted.data", begin: "^__END__$", end: "(?!)" },
  // The grammar takes most regular expressions that go on in the next line for a division.
  {
    name: "string.regexp",
    begin: "(?<=[=(,~]|[=(,~] )/",
    end: "/",
    patterns: [ESCAPE, { include: "#interpolated_ruby" }],
  },
  heredoc(`<<[-~]${QUOTED_NAME}`, raw`\s*`),
  heredoc(raw`<<[-~]()([A-Za-z_]\w*)`, raw`\s*`),
  heredoc(raw`(?<![\w)\]])<<${QUOTED_NAME}`, ""),
  heredoc(raw`(?<![\w)\]])<<()([A-Z_]\w*)`, ""),
];

const KOTLIN_BRACES = { begin: raw`\$?\{`, end: raw`\}` };
const KOTLIN_TEMPLATE = { ...KOTLIN_BRACES, begin: raw`\$\{`, patterns: [{ ...KOTLIN_BRACES, patterns: ALL }, ...ALL] };

/** Unlike the published grammar, these know that comments nest and that a backslash means nothing between three quotes. */
export const KOTLIN: readonly GrammarRule[] = [
  { name: "comment.line", match: "//.*" },
  { include: "#nesting-comment" },
  { name: "string.quoted.triple", begin: '"""', end: '"{3,}', patterns: [KOTLIN_TEMPLATE] },
  endingWithLine({ name: "string.quoted.double.kotlin", begin: '"', end: '"', patterns: [ESCAPE, KOTLIN_TEMPLATE] }),
  { name: "string.quoted.single", match: raw`'(?:[^'\\]|\\.\w*)'|\x60[^\x60]+\x60` },
];

export const NESTING_COMMENT = {
  "nesting-comment": [
    { name: "comment.block", begin: raw`/\*`, end: raw`\*/`, patterns: [{ include: "#nesting-comment" }] },
  ],
};

/** A backslash escapes a quotation mark in MySQL, and is an ordinary character elsewhere. What follows it decides. */
const sqlString = (quote: string): GrammarRule => ({
  name: "string.quoted",
  begin: quote,
  end: quote,
  patterns: [{ match: raw`\\\\` }, { name: AMBIGUOUS, match: raw`\\(?=${quote}[\s,;)|])|\\${quote}` }],
});

const DOLLAR_QUOTE = raw`\$(?:[A-Za-z_]\w*)?\$`;
/** The body of a function may be in any language, so nothing in it runs past the closing quote. */
const SQL_BODY: GrammarRule = {
  name: QUOTED_PROGRAM,
  begin: raw`(?i:^|\bAS|\bDO)\s*(${DOLLAR_QUOTE})`,
  end: raw`\1`,
  patterns: [
    { name: "comment.line", match: raw`--.*?(?=${DOLLAR_QUOTE}|$)` },
    { name: "comment.block", begin: raw`(?<!\S)/\*`, end: raw`\*/|(?=${DOLLAR_QUOTE})` },
    { name: "string.quoted", begin: "'", end: raw`'|(?=${DOLLAR_QUOTE})` },
  ],
};

/** The strings of PostgreSQL, MySQL and Oracle, and what psql reads besides statements. */
export const SQL: readonly GrammarRule[] = [
  { name: "comment.line", match: raw`--.*|^\s*#\s.*` },
  { include: "#nesting-comment" },
  { name: "string.unquoted.rows", begin: raw`(?i)^COPY\b.*\bFROM\s+stdin\b.*`, end: raw`^\\\.$` },
  { name: "string.unquoted.command", match: raw`(?i)^\s*(?:\\q?echo|prompt|rem)\s.*` },
  SQL_BODY,
  { name: "string.quoted.dollar", begin: raw`(?<![\w$])(${DOLLAR_QUOTE})`, end: raw`\1` },
  { name: "string.quoted", begin: raw`\b[Ee]'`, end: "'(?!')", patterns: [ESCAPE, { match: "''" }] },
  { name: "string.quoted", begin: raw`\b[Nn]?[Qq]'[\[({<]`, end: raw`[\])}>]'` },
  { name: "string.quoted", begin: raw`\b[Nn]?[Qq]'(\S)`, end: raw`\1'` },
  sqlString("'"),
  sqlString('"'),
  { name: "string.quoted", match: raw`\x60[^\x60]*\x60` },
];

/** The characters that end a word of the shell. */
const SHELL_BREAK = raw`\s;&|()<>`;
const SHELL_NAME = raw`[ \t]*\\?()([^${SHELL_BREAK}"'\\]+)`;
const EXPANSION = { include: "#expansion" };
const ARITHMETIC = { include: "#arithmetic" };
const DOUBLE_QUOTED = { name: "string.quoted.double", begin: '"', end: '"', patterns: [ESCAPE, EXPANSION] };
const SINGLE_QUOTED = [
  { name: "string.quoted.single", begin: raw`\$'`, end: "'", patterns: [ESCAPE] },
  { name: "string.quoted.single", begin: "'", end: "'" },
];

export const SHELL: readonly GrammarRule[] = [
  // zsh starts the flags of a glob with "(#".
  { name: "comment.line", match: raw`(?<=^|[\s;&])#.*|(?<=[|()])#\s.*` },
  { match: raw`\\.#?|<<<|\$[$#]` },
  EXPANSION,
  ...SINGLE_QUOTED,
  DOUBLE_QUOTED,
  heredoc(raw`<<-[ \t]*${QUOTED_NAME}`, raw`\t*`),
  heredoc(`<<-${SHELL_NAME}`, raw`\t*`),
  heredoc(raw`<<[ \t]*${QUOTED_NAME}`, ""),
  heredoc(`<<${SHELL_NAME}`, ""),
  // In arithmetic "<<" shifts bits.
  { begin: raw`(?<=^|[\s;&|!]|for|if|while)\((?=\((?:.*\)\)|\s*$))`, end: raw`\)`, patterns: [ARITHMETIC] },
];

export const SHELL_PARTS: Readonly<Record<string, readonly GrammarRule[]>> = {
  expansion: [
    { begin: raw`\$\((?=\()`, end: raw`\)`, patterns: [ARITHMETIC] },
    { match: raw`\$\[[^\]]*\]` },
    { begin: raw`\$\(`, end: raw`\)`, patterns: [{ include: "#commands" }] },
    {
      begin: raw`\$\{`,
      end: raw`\}`,
      // Inside double quotes a lone apostrophe is text here.
      patterns: [ESCAPE, EXPANSION, DOUBLE_QUOTED, { name: "string.quoted.single", match: "'[^']*'" }],
    },
    { name: "string.interpolated", begin: "`", end: "`", patterns: [ESCAPE] },
  ],
  arithmetic: [EXPANSION, DOUBLE_QUOTED, { begin: raw`\(`, end: raw`\)`, patterns: [ARITHMETIC] }],
  commands: [
    ...ALL,
    // The bracket behind a pattern closes nothing.
    {
      begin: raw`(?<![^${SHELL_BREAK}])case\s(?=.*\sin\b)`,
      end: raw`(?<=^|[\s;])esac\b`,
      patterns: [{ include: "#cases" }],
    },
    { begin: raw`\(`, end: raw`\)`, patterns: [{ include: "#commands" }] },
  ],
  cases: [{ match: "[()]" }, { include: "#commands" }],
};
