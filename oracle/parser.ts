// What the oracle asks of a format's own parser. Each folder of `parsers` has a `parser.ts` that exports one by default.

/** One file as the parser sees it. No string may hold a column or an offset, since a fix moves those. */
export interface Parsed {
  /** What the parser calls prose, one string for each paragraph or run of text. Only its words may change. */
  readonly prose: readonly string[];
  /**
   * Text that is shown to the reader but need not be checked, such as a comment that may be a command. Its words may
   * change too.
   */
  readonly optional?: readonly string[];
  /**
   * All the rest, in order: the kinds of node, attributes, code, targets and paths. None of it may change. Names that the
   * parser makes from a heading are left out, and a link that has lost its heading is one of the `errors`.
   */
  readonly markup: readonly string[];
  /** Errors and warnings. A fix may add none. */
  readonly errors: readonly string[];
}

export interface ParseRequest {
  /** A copy of the whole project, which the parser may write to. */
  readonly folder: string;
  /** Relative to `folder`, with forward slashes. */
  readonly files: readonly string[];
  /** The parser's own folder, which holds what its `install` script has installed. */
  readonly home: string;
}

export interface Parser {
  /** In lower case, without the dot. */
  readonly extensions: readonly string[];
  /**
   * A global pattern for the format's keywords and the like. No misspelling is planted in a word that stands in one of its
   * matches, so that the document still parses. The stand-in speller objects to those words all the same.
   */
  readonly keywords: RegExp;
  /** The result for each file. A file is left out if it is only read as part of another. */
  parse(request: ParseRequest): Promise<Record<string, Parsed>>;
}
