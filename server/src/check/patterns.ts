// Regular expressions from settings and directives.

/** What a pattern is tried on: the whole file, each line, or only the identifier or word that is reported. */
export type PatternTarget = "file" | "line" | "identifier" | "word";

export interface Pattern {
  /** It has the flag "g". */
  readonly regex: RegExp;
  readonly target: PatternTarget;
}

/** Throws a `SyntaxError`. Unicode mode is needed for "\p{L}", but refuses needless escapes such as "\-". */
export function compilePattern(source: string, flags: string): RegExp {
  const all = [...new Set(`g${flags}`)].filter((flag) => !"uy".includes(flag)).join("");
  try {
    return new RegExp(source, `${all}u`);
  } catch {
    return new RegExp(source, all);
  }
}

/** Reads a pattern that is written bare, or as `/source/flags`. */
export function parsePattern(written: string, flagsIfBare: string): RegExp {
  const [, source, flags] = /^\/(.+)\/([gimsuy]*)$/s.exec(written) ?? [];
  return source === undefined ? compilePattern(written, flagsIfBare) : compilePattern(source, flags);
}

/** The names of the patterns that cspell has built in. Most stand for what is no prose here either, such as "Urls". */
const BUILT_INTO_CSPELL =
  /^(?:CommitHash(?:Link)?|(?:CStyle|CSS)HexValue|Urls|HexValues|HexDigits|SpellChecker\w+|PublicKey|RsaCert|SshRsa|EscapeCharacters|Base64\w*|Email|SHA|HashStrings|UnicodeRef|UUID|href|PhpHereDoc|string|CStyleComment)$/i;

/** Reads a pattern as cspell does. It gives nothing for the name of a built-in one, and throws a `SyntaxError`. */
export function parseCspellPattern(written: string): RegExp | undefined {
  if (BUILT_INTO_CSPELL.test(written)) return undefined;
  if (/^everything$/i.test(written)) return /.*/g;
  const [, source, flags = ""] = /^\s*\/(.+)\/([gimuxy]*)\s*$/s.exec(written) ?? [];
  if (!flags.includes("x")) return parsePattern(written.trim(), "im");
  return compilePattern(withoutLayout(source), flags.replaceAll("x", ""));
}

/** A pattern with the flag "x" holds spaces and comments that mean nothing. */
export function withoutLayout(source: string): string {
  return source.replace(/\\[\s#]|\\.|\[(?:\\.|[^\]\\])*\]|#.*|\s+/g, (token) =>
    /^[#\s]/.test(token) ? "" : token.replace(/^\\(?=[\s#])/, ""),
  );
}

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
