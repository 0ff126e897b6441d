import { ALL, ESCAPE, type GrammarRule, heredoc, QUOTED_NAME, raw } from "./common";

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
