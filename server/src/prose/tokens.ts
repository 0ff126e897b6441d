import type { Span } from "../text/span";

const NAME = String.raw`[\p{L}\p{M}\p{N}_]`;
const PATH_PART = String.raw`[\p{L}\p{M}\p{N}_.~*$%+@-]`;
const TOKEN_START = `(?<=^|[(["'“‘<—])`;

/** What is not prose although no markup says so. The first kind that matches wins. */
const KINDS = {
  url: String.raw`(?:\b[a-z][a-z\d+.-]*://|\b(?:www\.|mailto:|doi:|arXiv:|urn:))[^<>"”—]+`,
  email: String.raw`[\w.+-]+@[\w-]+(?:[.:/][\w-]+)*`,
  mentionOrCitation: `(?<!${NAME})-?@${NAME}+(?:[-:./+]${NAME}+)*`,
  emoji: String.raw`(?<!${NAME})(?::[a-z\d_+-]+:)+(?!${NAME})`,
  rootedPath: String.raw`${TOKEN_START}(?:~|\.{1,2}|[A-Z]:)?(?:[/\\]+${PATH_PART}+)+[/\\]?`,
  pathToFileOrFolder: String.raw`(?:${PATH_PART}+/)+(?:${PATH_PART}*[._]${NAME}+|(?![^)\]"'”’.,;:]))`,
  backslashed: String.raw`${NAME}*(?:\\${NAME}+(?:\{[^}]*\})*)+`,
  flagOrVariable: String.raw`${TOKEN_START}(?:--|[$#.])\p{L}[\w.-]*(?:=\S+)?`,
  assignment: String.raw`[\w.-]+=[^\s)]+`,
  call: String.raw`${NAME}+(?:(?:\.|::|->)${NAME}+)*!?\(\)`,
  // Not "e.g." or "Ph.D.", and not "end.Next", where a space is missing.
  qualifiedName: String.raw`(?!(?:\p{L}\.)+\p{L}(?!${NAME}))${NAME}+(?:-${NAME}+)*(?:\.(?=[a-z_])${NAME}+|::${NAME}+)+(?:/${PATH_PART}*)*`,
  snakeCase: String.raw`${NAME}*[\p{L}\p{N}]_+[\p{L}\p{N}]${NAME}*`,
};
const NOT_PROSE = new RegExp(Object.values(KINDS).join("|"), "gu");
const SIGN = /[_@/\\=$#]|\(\)|[.:][\w:+]|--/g;

/** In UTF-16 units. The patterns take quadratic time, and no word is this long. */
const LONGEST_TOKEN = 120;

/** The URLs, addresses, paths and identifiers in a text whose only white space is single spaces. */
export function findTechnicalTokens(text: string): Span[] {
  const spans: Span[] = [];
  SIGN.lastIndex = 0;
  for (let sign = SIGN.exec(text); sign; sign = SIGN.exec(text)) {
    const start = text.lastIndexOf(" ", sign.index) + 1;
    const space = text.indexOf(" ", sign.index);
    const token = text.slice(start, space < 0 ? text.length : space);
    SIGN.lastIndex = start + token.length;
    if (token.length > LONGEST_TOKEN) spans.push({ start, end: start + token.length });
    else {
      for (const { 0: match, index } of token.matchAll(NOT_PROSE)) {
        spans.push({ start: start + index, end: start + index + withoutSentencePunctuation(match).length });
      }
    }
  }
  return spans;
}

function withoutSentencePunctuation(token: string): string {
  if (token.startsWith(":")) return token;
  return token.replace(token.includes("(") ? /(?<=.)[.,;:!?'’\]]+$/ : /(?<=.)[.,;:!?'’\])]+$/, "");
}
