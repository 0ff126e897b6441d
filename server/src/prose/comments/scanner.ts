import type { ITokenizeLineResult, StateStack } from "vscode-textmate";
import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import { kindOf, ScannedLines } from "./line-tokens";
import type { LoadedGrammar } from "./load-grammar";
import { isTooLong, shortened } from "./long-lines";
import { TimeBudget } from "./time-budget";

const DEEPEST_NESTING = 200;
/** In UTF-16 units. Code without blank lines is cut into blocks of about this length. */
const BLOCK_LENGTH = 2000;
/** The strings that need no closing mark: HTML around PHP, Ruby's data, and YAML's values. */
const ENDS_WITH_FILE = /^string\.unquoted\.(?:html|data|block|plain)/;

export interface ScannedBlock {
  readonly end: number;
  readonly found: ScannedLines;
  /** A string or an element that is still open where the program ends. */
  readonly unclosed?: Span;
}

/** Finds the comments of a program, a block at a time. A block ends where the grammar is between two statements. */
export class CommentScanner {
  private readonly budget = new TimeBudget();

  constructor(
    private readonly ahead: Lookahead,
    private readonly loaded: LoadedGrammar,
  ) {}

  /** `limit` is where the program ends. */
  scan(blockStart: number, first: boolean, limit: number): ScannedBlock {
    const { source } = this.ahead;
    const { rest } = this.loaded;
    const found = new ScannedLines();
    let state: StateStack | null = first ? null : rest;
    let start = blockStart;
    while (start < limit) {
      const end = Math.min(this.ahead.lineEnd(start), limit);
      // Readers are given a tab in the place of the carriage return of a Windows line ending.
      let textEnd = end;
      while (textEnd > start && source[textEnd - 1] === "\t") textEnd--;
      const line = source.slice(start, textEnd);
      const isSkipped = isTooLong(line, this.loaded.isSlow);
      const { tokens, ruleStack } = this.tokenize(isSkipped ? shortened(line) : line, state);
      const isTooDeep = ruleStack.depth > DEEPEST_NESTING;
      if (isSkipped || isTooDeep) found.isClean = false;
      const before = found.pieces.length;
      const hasCode = isSkipped || found.add(line, start, tokens);
      state = isTooDeep ? rest : ruleStack;
      start = Math.min(end + 1, limit);
      const isLong = hasCode && start - blockStart > BLOCK_LENGTH;
      const isAfterComment = found.pieces.length === before && (before > 0 || line.trim() === "");
      if (state.depth === rest.depth && (isLong || isAfterComment)) break;
    }
    return { end: start, found, unclosed: start === limit ? this.finish(state, found, blockStart, limit) : undefined };
  }

  /** Tries what a further line of code would be taken for, and returns the string that it would be part of. */
  private finish(state: StateStack | null, found: ScannedLines, blockStart: number, limit: number): Span | undefined {
    const { tokens, ruleStack } = this.tokenize("x", this.tokenize("", state).ruleStack);
    const [token] = tokens;
    if (token.scopes.some((scope) => ENDS_WITH_FILE.test(scope))) return undefined;
    const kind = kindOf(token);
    // A grammar that runs with all its rules also nests where nothing has to be closed, as in a YAML mapping.
    if (kind !== "code" || (!this.loaded.isSlow && ruleStack.depth !== this.loaded.rest.depth)) found.isClean = false;
    if (token.scopes[1]?.startsWith("meta.tag")) return { start: blockStart, end: limit };
    return kind === "string" ? { start: found.lastOutsideStrings, end: limit } : undefined;
  }

  private tokenize(line: string, state: StateStack | null): ITokenizeLineResult {
    this.budget.allow(line.length + 1);
    // The limit is in milliseconds of the clock, which also runs while other programs have the processor. So a line that
    // reaches it is tried again with a higher one, and only the budget of processor time refuses a file.
    for (let limit = 500; ; limit *= 2) {
      const result = this.loaded.grammar.tokenizeLine(line, state, limit);
      this.budget.enforce();
      if (!result.stoppedEarly) return result;
    }
  }
}
