import type { Span } from "../../text/span";
import { isEnglishName } from "../languages";
import type { Lookahead } from "../lookahead";

export const COMMAND = /\\(?:[a-zA-Z][a-zA-Z@]*|@[a-zA-Z@]{2,}|[^\n]?)/y;

/** Half-typed input disturbs nothing beyond this. */
export const PARAGRAPH_END = /\n[ \t]*\n\s*|\n[ \t]*(?=\\item\b)/g;

// A % before two hexadecimal digits is taken to be part of a URL.
const BRACES = /\\verb\*?([^a-zA-Z\s]).{0,200}?\1|\\[\s\S]|%(?![\dA-F]{2}).*|(?<open>\{)|(?<close>\})/g;
const ENVIRONMENTS = /\n[ \t]*%.*|\\(?:(?<open>begin)|(?<close>end))[ \t]*\{(?<name>[^{}\\\n]{1,80})\}/g;
// The tests of ifthen and etoolbox take arguments and have no \fi.
const CONDITIONALS =
  /\\[\\%]|%.*|\\newif\s*\\\w+|\\(?=(?<close>fi|else)\b|if)(?:(?<open>else|if(?!f\b)[a-zA-Z@]*(?![a-zA-Z@{]))|fi)/g;
const CONDITIONAL_PART = /\\(?:if(?!f\b)[a-zA-Z@]*(?![a-zA-Z@{])|else\b|fi\b)/g;
const BEGINGROUPS = /\\[\\%]|%.*|\\(?:(?<open>begingroup|bgroup)|(?<close>endgroup|egroup))\b/g;
const GROUP_BOUNDS =
  /\\verb\*?([^a-zA-Z\s]).{0,200}?\1|\\(?:(?:begin|end)(?:group\b|[ \t]*(?=\{))|[be]group\b)|(?<other>\\[\s\S]|%(?![\dA-F]{2}).*)|[{}]/g;
const GAP = /(?:\s+|%.*)*/y;

/** In UTF-16 units. The longest optional arguments are descriptions of figures. */
const LONGEST_OPTIONAL = 5000;

/** The inside of an argument, and the offset after its closing delimiter. */
export interface Group extends Span {
  readonly after: number;
  readonly optional: boolean;
}

/** Finds where LaTeX's constructs end. Nothing is found beyond a `limit`, the end of the argument being read. */
export class Syntax {
  readonly source: string;
  /** By the start of each group that a search has passed: the end of the group around it. */
  private readonly groupEnds = new Map<number, number>();

  constructor(readonly ahead: Lookahead) {
    this.source = ahead.source;
  }

  text({ start, end }: Span): string {
    return this.source.slice(start, end);
  }

  paragraphEnd(at: number, limit: number): number {
    return Math.min(limit, this.ahead.find(PARAGRAPH_END, at)?.start ?? limit);
  }

  /** Past the white space and comments that may stand before an argument. */
  argumentStart(at: number, limit: number): number {
    const start = this.ahead.skip(GAP, at);
    return start === at || start < this.paragraphEnd(at, limit) ? start : at;
  }

  /** The group in braces at `open`. Unless it may be `long`, it has to close within its paragraph. */
  braces(open: number, limit: number, long: boolean): Group | undefined {
    if (this.source[open] !== "{") return undefined;
    const close = this.ahead.closer(BRACES, open)?.start ?? limit;
    if (close >= (long ? limit : this.paragraphEnd(open, limit))) return undefined;
    return { start: open + 1, end: close, after: close + 1, optional: false };
  }

  brackets(open: number, limit: number): Group | undefined {
    if (this.source[open] !== "[") return undefined;
    const end = Math.min(this.paragraphEnd(open, limit), open + LONGEST_OPTIONAL);
    if ((this.ahead.find(/\]/g, open)?.start ?? end) >= end) return undefined;
    const close = this.outsideGroups("]", open + 1, end);
    return close === undefined ? undefined : { start: open + 1, end: close, after: close + 1, optional: true };
  }

  /** An argument in which no character is special, such as `\verb`'s or a URL. It ends on its line. */
  verbatim(open: number, limit: number): Group | undefined {
    const delimiter = this.source.charAt(open);
    if (!/[^\sa-zA-Z\\}]/.test(delimiter)) return undefined;
    const end = Math.min(this.ahead.lineEnd(open), limit, open + LONGEST_OPTIONAL);
    for (let at = open + 1, depth = 0; at < end; at++) {
      const character = this.source[at];
      if (delimiter === "{" && character === "{") depth++;
      else if (character === (delimiter === "{" ? "}" : delimiter) && depth-- === 0) {
        return { start: open + 1, end: at, after: at + 1, optional: false };
      }
    }
    return undefined;
  }

  /** The first `character` that is not escaped, in a comment or in a group, before the enclosing group closes. */
  outsideGroups(character: string, start: number, end: number): number | undefined {
    for (let at = start; at < end; at++) {
      const next = this.source[at];
      if (next === character) return at;
      if (next === "}") return undefined;
      if (next === "\\") at++;
      else if (next === "%") at = this.ahead.lineEnd(at);
      else if (next === "{") at = this.braces(at, end, true)?.end ?? at;
    }
    return undefined;
  }

  /** The `\end` of the `\begin` at an offset. */
  environmentEnd(begin: number, limit: number): Span | undefined {
    return within(this.ahead.closer(ENVIRONMENTS, begin), limit);
  }

  /** The end of the innermost group or environment around an offset, and so of a declaration made there. */
  groupEnd(from: number): number {
    const { ahead, source } = this;
    const passed: number[] = [];
    let end: number | undefined;
    for (let at = from; end === undefined; ) {
      const token = ahead.match(GROUP_BOUNDS, at);
      if (!token || /^(?:\}|\\end|\\egroup)/.test(token[0])) {
        end = token?.index ?? source.length;
        break;
      }
      at = token.index + token[0].length;
      if (token[1] || token.groups?.other) continue;
      end = this.groupEnds.get(token.index);
      passed.push(token.index);
      const pairs = token[0] === "{" ? BRACES : token[0].endsWith("group") ? BEGINGROUPS : ENVIRONMENTS;
      at = ahead.closer(pairs, token.index)?.end ?? at;
    }
    for (const start of passed) this.groupEnds.set(start, end);
    // Which brace closes depends on those that never do, however far they look.
    ahead.reach = source.length;
    return end;
  }

  /**
   * The end of the text that a switch of language at an offset holds for. Nothing says which branch of a conditional is
   * taken, so a switch inside one is only believed up to the end of its branch.
   */
  languageEnd(from: number, language: string): number {
    const end = this.groupEnd(from);
    const next = isEnglishName(language) ? undefined : this.ahead.find(CONDITIONAL_PART, from);
    return next && !this.source.startsWith("\\if", next.start) ? Math.min(end, next.start) : end;
  }

  /** The `\else` or `\fi` of the conditional at an offset. */
  branchEnd(conditional: number, limit: number): Span | undefined {
    return within(this.ahead.closer(CONDITIONALS, conditional), limit);
  }

  /** The next match of a global pattern in this paragraph. */
  inParagraph(pattern: RegExp, from: number, limit: number): Span | undefined {
    return within(this.ahead.find(pattern, from), this.paragraphEnd(from, limit));
  }
}

function within(span: Span | undefined, limit: number): Span | undefined {
  return span && span.end <= limit ? span : undefined;
}
