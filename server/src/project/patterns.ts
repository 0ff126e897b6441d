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
