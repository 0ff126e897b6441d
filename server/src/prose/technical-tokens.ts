import type { Span } from "../text/span";

// Letters are given as ranges, because the engine takes 100 ms to compile these patterns with Unicode properties in them.
const LETTERS = String.raw`A-Za-z\u00c0-\u1fff`;
const NAME = String.raw`[${LETTERS}\d_]`;
const PATH_PART = String.raw`[${LETTERS}\d_.~*$%+@-]`;
const TOKEN_START = `(?<=^|[(["'“‘<—])`;

/** What is not prose although no markup says so. The first kind that matches wins. */
const KINDS = {
  url: String.raw`(?:\b[a-z][a-z\d+.-]*://|\b(?:www\.|mailto:|doi:|arXiv:|urn:))[^<>"”—]+`,
  // "%NAME%", "%(name)s", "${name}", "$(NAME)", "@NAME@", "{name}", "<your-name>", "__NAME__".
  placeholder: String.raw`%[A-Za-z][\w()]+%|%\(\w+\)[a-z]|[$%#]?\{+[\w.:!-]+\}+|\$\(\w+\)|@[A-Z_\d]+@|<[A-Za-z][\w-]*>|__\w+__`,
  // "README.md#usage", "guide/#first-steps".
  fragment: `(?<!${PATH_PART}|/)(?:${PATH_PART}|/)*[./]${PATH_PART}*#${PATH_PART}+`,
  email: String.raw`[\w.+-]+@[\w-]+(?:[.:/][\w-]+)*`,
  mentionOrCitation: `(?<!${NAME})-?@${NAME}+(?:[-:./+]${NAME}+)*`,
  emoji: String.raw`(?<!${NAME})(?::[a-z\d_+-]+:)+(?!${NAME})`,
  rootedPath: String.raw`${TOKEN_START}(?:~|\.{1,2}|[A-Z]:)?(?:[/\\]+${PATH_PART}+)+[/\\]?`,
  pathToFileOrFolder: String.raw`(?:${PATH_PART}+/)+(?:${PATH_PART}*[._]${NAME}+|(?![^)\]"'”’.,;:]))`,
  backslashed: String.raw`${NAME}*(?:\\${NAME}+(?:\{[^}]*\})*)+`,
  nestedTag: String.raw`${TOKEN_START}#[${LETTERS}][${LETTERS}\w-]*(?:/[${LETTERS}\w-]+)+`,
  flagOrVariable: String.raw`${TOKEN_START}(?:--|[$#.%]|:(?=[a-z]))[${LETTERS}][\w.-]*(?:=\S+)?`,
  assignment: String.raw`[\w.-]+=(?!=)[^\s)]+`,
  field: String.raw`^[(\[]?[\w-]+::$`,
  call: String.raw`${NAME}+(?:(?:\.|::|->)${NAME}+)*!?\(\)`,
  // Not "e.g." or "Ph.D.", and not "end.Next", where a space is missing.
  qualifiedName: String.raw`(?!(?:[${LETTERS}]\.)+[${LETTERS}](?!${NAME}))${NAME}+(?:-${NAME}+)*(?:\.(?=[a-z_])${NAME}+|::${NAME}+)+(?:/${PATH_PART}*)*`,
  snakeCase: String.raw`${NAME}*[${LETTERS}\d]_+[${LETTERS}\d]${NAME}*`,
};
const NOT_PROSE = new RegExp(Object.values(KINDS).join("|"), "g");
const SIGN = /[_@/\\=$#%{<]|\(\)|[.:][\w:+]|--/g;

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

const ADDRESS = /\bhttps?:\/\/([^\s<>"'`(){}[\]|\\?#]+)/g;
const ADDRESS_NAME = new RegExp(`(?<=^|[/.@~])[${LETTERS}]+(?=[/.]|[,;:]?$)`, "g");

/**
 * The names of the sites, accounts and packages that the web addresses in some source lead to. Anchors and parts with
 * hyphens are left out: they are made from titles, and copy their typos.
 */
export function linkedNames(source: string): string[] {
  return Array.from(source.matchAll(ADDRESS), ([, address]) => address.match(ADDRESS_NAME) ?? []).flat();
}

function withoutSentencePunctuation(token: string): string {
  if (token.startsWith(":")) return token;
  return token.replace(token.includes("(") ? /(?<=.)[.,;:!?'’\]]+$/ : /(?<=.)[.,;:!?'’\])]+$/, "");
}
