import type { Lookahead } from "../lookahead";

const WORD = String.raw`[\w\u00c0-\u1fff]`;
const ROLE = String.raw`\[[\w.#% -]{1,80}\]`;
const KINDS = {
  comment: "^//(?!/).*",
  conditional: String.raw`^(?:ifn?def|ifeval|endif)::.*\][ \t]*$`,
  lineJoin: String.raw`^>(?= |\t?$)|(?<= )\\[ \t]*$`,
  escaped: String.raw`\\{1,2}(?:\{[\w-]{1,80}\}|\*\*|__|##|<<|\(\(|\[\[|[^\s\w])|\\_`,
  lineBreak: String.raw` \+[ \t]*$`,
  anchor: String.raw`\[\[\[?[\w:][\w:.-]{0,200}(?:,[^\]\n]{0,200})?\]\]\]?|\(\(\([^\n]{1,300}?\)\)\)`,
  macro: String.raw`link:\+\+[^+\n]{1,500}\+\+\[|(?:image|icon|xref|menu):[^\s:[][^\n[]{0,500}(?<!\s)\[|(?:(?:link|xref|mailto|image|icon|kbd|btn|menu|pass|stem|latexmath|asciimath|anchor|footnote(?:ref)?|indexterm2?):|\b[a-z][a-z\d-]{1,20}:(?![\s:])|\{[\w-]{1,80}\})[^\s[\]\x60]{0,500}\[`,
  opaque: String.raw`\{[\w-]{1,80}(?::[^{}\n]{1,80})?\}|\b(?:https?|ftp|irc|file)://[^\s[\]<>\x60]*[^\s[\]<>\x60.,;:!?)*_"']|\((?:C|R|TM)\)|\^[^\s^]{1,80}\^|~[^\s~]{1,80}~`,
  entity: String.raw`&#?\w{1,30};`,
  quote: String.raw`(?<!${WORD})["']\x60(?=[^\s\x60]|\x60\w)|(?<=${WORD}|\x60\x60)\x60'`,
  dash: `(?<=${WORD}|["'])--(?=${WORD})`,
  pair: String.raw`(?:${ROLE})?(?:\+\+\+|(?<!\b[CcGg]|\b[Cc]lang)\+\+|\*\*|__|##|\x60\x60|\x60(?=[^\s"']|["']\S))|\$\$|<<|\(\((?=\w)|(?<![\w\u00c0-\u1fff;:}])(?:${ROLE})?[*_#+](?=\S)`,
};
export const TOKEN = new RegExp(
  Object.entries(KINDS)
    .map(([name, pattern]) => `(?<${name}>${pattern})`)
    .join("|"),
  "gm",
);
export const CLOSERS = new Map<string, RegExp>([
  ...["+++", "++", "**", "__", "##", "``", "$$"].map(
    (mark) => [mark, new RegExp(mark.replace(/./g, "[$&]"), "g")] as const,
  ),
  ...[..."*_#+"].map((mark) => [mark, new RegExp(String.raw`(?<=\S)[${mark}](?!${WORD})`, "g")] as const),
  // Asciidoctor wants no letter beside the marks, but "`name`s" is a common mistake, and still means code.
  ["`", /(?<=\S)`/g],
  ['"`', /(?<=\S)`"/g],
  ["'`", /(?<=\S)`'(?!\w)/g],
  ["<<", />>/g],
  ["((", /\)\)/g],
]);
export const MACRO_END = /(?<!\\)\]/g;
export const BRACKETS = /\\.|(?<open>\[)|(?<close>\])/g;

const STRICT_CODE_END = new RegExp(String.raw`(?<=\S)\x60(?!${WORD}|["'\x60])`, "g");
const PASS_START = new RegExp(String.raw`(?<!${WORD}|[;:\\])\+(?=\S)`, "g");
const PASS_END = new RegExp(String.raw`(?<=\S)\+(?!${WORD})`, "g");

/**
 * Where Asciidoctor ends the code that a writer has put between the backquotes at two offsets. It may take prose for
 * code too: after "`name`s" up to a later backquote, and after "`+`" up to a later plus sign.
 */
export function codeEndInAsciidoctor(ahead: Lookahead, open: number, close: number): number {
  const plus = ahead.find(PASS_START, open);
  const passEnd = plus && plus.start < close ? ahead.find(PASS_END, plus.end + 1) : undefined;
  return ahead.find(STRICT_CODE_END, Math.max(close, passEnd?.end ?? 0))?.start ?? close;
}
