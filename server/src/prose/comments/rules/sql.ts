import { AMBIGUOUS, ESCAPE, type GrammarRule, QUOTED_PROGRAM, raw } from "./common";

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
