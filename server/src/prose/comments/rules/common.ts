// What our own TextMate rules share. They stand in for those that mistake a language's syntax, and their patterns are
// in Oniguruma's syntax.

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

export const { raw } = String;
export const ALL = [{ include: "$self" }];
export const ESCAPE = { match: raw`\\.` };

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
export function heredoc(opener: string, indent: string): GrammarRule {
  return {
    begin: raw`(?<!<)(<<[-~]?["']?[A-Z_][^#<]*?)?${opener}\2(?![^#<]*<<[-~]?(?:["']\w|[A-Z_]))(?!\w)(.*)`,
    beginCaptures: { 1: { name: AMBIGUOUS }, 4: { patterns: ALL } },
    end: raw`^${indent}\3$`,
    contentName: "string.unquoted.heredoc",
  };
}

/** A heredoc's name in quotation marks, without the closing one. */
export const QUOTED_NAME = raw`(["'\x60])([^"'\x60\n]+)`;

export const NESTING_COMMENT = {
  "nesting-comment": [
    { name: "comment.block", begin: raw`/\*`, end: raw`\*/`, patterns: [{ include: "#nesting-comment" }] },
  ],
};
