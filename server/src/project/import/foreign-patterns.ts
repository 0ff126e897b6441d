// The regular expressions of Python, Rust and Go, and their globs, in JavaScript's syntax.

import { escapeForPattern, withoutLayout } from "../../check/patterns";

/** In these languages "\w" and "\b" know all scripts. */
const WORD = String.raw`\p{L}\p{M}\p{N}_`;
const [AFTER_WORD, NOT_AFTER_WORD, BEFORE_WORD, NOT_BEFORE_WORD] = ["<=", "<!", "=", "!"].map(
  (look) => `(?${look}[${WORD}])`,
);
const OUTSIDE_A_CLASS: Readonly<Record<string, string>> = {
  "\\A": "(?<![^])",
  "\\z": "(?![^])",
  "\\Z": "(?![^])",
  "\\w": `[${WORD}]`,
  "\\W": `[^${WORD}]`,
  "\\b": `(?:${AFTER_WORD}${NOT_BEFORE_WORD}|${NOT_AFTER_WORD}${BEFORE_WORD})`,
  "(?P<": "(?<",
  "{": "\\{",
  "}": "\\}",
  "]": "\\]",
};
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  ascii: "\\x00-\\x7F",
  blank: " \\t",
  cntrl: "\\x00-\\x1F\\x7F",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-\\/:-@\\[-`\\{-~",
  space: "\\t-\\r ",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};
const ESCAPE = String.raw`\\[pPxu]\{[^}]*\}|\\[pP]\w|\\.`;
const TOKEN = new RegExp(
  String.raw`${ESCAPE}|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)|\{\d+(?:,\d*)?\}|\{,\d+\}|[{}\]]`,
  "gs",
);
const TOKEN_IN_A_CLASS = new RegExp(String.raw`(?<=\\[wds])-|${ESCAPE}|\[:\^?\w+:\]|&&|\]`, "gs");

/** Throws a `SyntaxError` for what JavaScript cannot say, such as a flag for only a part of the pattern. */
export function compileForeign(source: string, flags = ""): RegExp {
  const [prefix] = /^\^?(?:\(\?[imsuxR]+\))*/.exec(source) as RegExpExecArray;
  const rest = source.slice(prefix.length);
  const body = (prefix.includes("x") ? withoutLayout(rest) : rest).replace(TOKEN, translateToken);
  const all = new Set(`gu${flags}${prefix.replace(/[^ims]/g, "")}`);
  return new RegExp((prefix.startsWith("^") ? "^" : "") + body, [...all].join(""));
}

function translateToken(token: string): string {
  if (token.startsWith("[")) return `[${token.slice(1, -1).replace(TOKEN_IN_A_CLASS, translateInClass)}]`;
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  if (token.startsWith("{,")) return `{0${token.slice(1)}`;
  return OUTSIDE_A_CLASS[token] ?? translateEscape(token);
}

function translateInClass(token: string): string {
  if (token === "\\w") return WORD;
  if (token === "]" || token === "-") return `\\${token}`;
  if (token.startsWith("\\")) return translateEscape(token);
  const posix = POSIX_CLASSES[token.slice(2, -2)];
  if (posix === undefined) throw new SyntaxError(`JavaScript has no ${token}`);
  return posix;
}

/** JavaScript's Unicode mode refuses needless escapes, and wants braces and "Script=" in a property. */
function translateEscape(token: string): string {
  const [, letter, name] = /^\\([pP])\{?([^}]+)/.exec(token) ?? [];
  if (name) return `\\${letter}{${/^[A-Z][a-z]{2,}$/.test(name) && !isProperty(name) ? "Script=" : ""}${name}}`;
  if (/^\\[^\dA-Za-z]$/.test(token)) return `\\u{${token.charCodeAt(1).toString(16)}}`;
  return token.replace(/^\\x\{/, "\\u{");
}

function isProperty(name: string): boolean {
  try {
    return Boolean(new RegExp(`\\p{${name}}`, "u"));
  } catch {
    return false;
  }
}

/** A glob of Python's fnmatch or of Vale, in which "*" also matches slashes. */
export function compileFlatGlob(glob: string): RegExp {
  const source = glob.replace(/\*+|\[!?\]?[^\]]*\]|./gs, (token) => {
    if (token.startsWith("*")) return ".*";
    if (token.length === 1) return token === "?" ? "." : escapeForPattern(token);
    return `[${token
      .slice(1, -1)
      .replace(/[\\\]^]/g, "\\$&")
      .replace(/^!/, "^")}]`;
  });
  try {
    return new RegExp(`^${source}$`, process.platform === "win32" ? "is" : "s");
  } catch {
    // A range such as [z-a] matches nothing.
    return /(?!)/;
  }
}

/** No real glob stands for more. */
const MOST_ALTERNATIVES = 1_000;

/** "*.{md,rst}" gives "*.md" and "*.rst". */
export function expandBraces(glob: string): string[] {
  const globs = [glob];
  for (let at = 0; at < globs.length && globs.length < MOST_ALTERNATIVES; ) {
    const [, before, choices, after] = /^(.*?)(?<!\\)\{([^{}]*)\}(.*)$/s.exec(globs[at]) ?? [];
    if (choices === undefined) at++;
    else globs.splice(at, 1, ...choices.split(",").map((choice) => before + choice + after));
  }
  return globs;
}
