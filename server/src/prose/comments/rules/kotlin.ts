import { ALL, ESCAPE, endingWithLine, type GrammarRule, raw } from "./common";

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
