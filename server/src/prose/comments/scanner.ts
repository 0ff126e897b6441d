import type { IToken, ITokenizeLineResult, StateStack } from "vscode-textmate";
import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import type { LoadedGrammar } from "./load-grammar";
import { TimeBudget } from "./time-budget";

/** In UTF-16 units and punctuation marks. A longer line is minified code or data, on which a grammar may take minutes. */
const LONGEST_LINE = { length: 20_000, marks: 5000 };
const LONGEST_SLOW_LINE = { length: 5000, marks: 1000 };
const DEEPEST_NESTING = 200;
/** In UTF-16 units. Code without blank lines is cut into blocks of about this length. */
const BLOCK_LENGTH = 2000;

/** A string such as "go.etcd.io/bbolt" is made of identifiers. */
const MODULE_PATH = /^["'][\w@-]*[./][\w@./-]+["']$/;

/** What one line holds of a comment or docstring, with its marks and without white space around it. */
export interface CommentPiece extends Span {
  readonly lineStart: number;
  readonly isDocstring: boolean;
  /** Whether code stands before it on its line. */
  readonly afterCode: boolean;
}

export interface ScannedBlock {
  readonly end: number;
  readonly pieces: CommentPiece[];
  /** Without comments and strings. */
  readonly code: string;
}

type TokenKind = "code" | "string" | "comment" | "docstring";

function kindOf({ scopes }: IToken): TokenKind {
  // The outermost decides: SQL in a string has comments, and a comment's examples have strings.
  const scope = scopes.find((name) => name.startsWith("comment") || name.startsWith("string"));
  if (!scope) return scopes.at(-1)?.startsWith("meta.jsx.children") ? "string" : "code";
  return scope.startsWith("comment") ? "comment" : scope.startsWith("string.quoted.docstring") ? "docstring" : "string";
}

/** Finds the comments of a source, a block at a time. A block ends where the grammar is at rest. */
export class CommentScanner {
  private readonly budget = new TimeBudget();

  constructor(
    private readonly ahead: Lookahead,
    private readonly loaded: LoadedGrammar,
  ) {}

  scan(blockStart: number, first: boolean): ScannedBlock {
    const { source } = this.ahead;
    const { rest } = this.loaded;
    const pieces: CommentPiece[] = [];
    const code: string[] = [];
    let state: StateStack | null = first ? null : rest;
    let start = blockStart;
    while (start < source.length) {
      const end = this.ahead.lineEnd(start);
      // A tab at the end may stand for a carriage return.
      let textEnd = end;
      while (textEnd > start && source[textEnd - 1] === "\t") textEnd--;
      const line = source.slice(start, textEnd);
      // What follows such a line could be the inside of a string, so none of it is read.
      if (this.isMinified(line) || (state?.depth ?? 0) > DEEPEST_NESTING) {
        start = source.length;
        break;
      }
      const { tokens, ruleStack } = this.tokenize(line, state);
      const before = pieces.length;
      const hasCode = collect(line, start, tokens, pieces, code);
      state = ruleStack;
      start = Math.min(end + 1, source.length);
      const isLong = hasCode && start - blockStart > BLOCK_LENGTH;
      const isAfterComment = pieces.length === before && (before > 0 || line.trim() === "");
      if (state.depth === rest.depth && (isLong || isAfterComment)) break;
    }
    return { end: start, pieces, code: code.join(" ") };
  }

  private isMinified(line: string): boolean {
    const { length, marks } = this.loaded.isSlow ? LONGEST_SLOW_LINE : LONGEST_LINE;
    return line.length > length || (line.length > marks && line.replace(/[^!-/:-@[-^`{-~]/g, "").length > marks);
  }

  private tokenize(line: string, state: StateStack | null): ITokenizeLineResult {
    this.budget.allow(line.length + 1);
    // The grammar gives up by the clock, in milliseconds, which also runs while other programs have the processor.
    for (let limit = 500; ; limit *= 2) {
      const result = this.loaded.grammar.tokenizeLine(line, state, limit);
      this.budget.enforce();
      if (!result.stoppedEarly) return result;
    }
  }
}

/** Adds a line's comments and code to the lists, and tells whether it has code. */
function collect(line: string, lineStart: number, tokens: IToken[], pieces: CommentPiece[], code: string[]): boolean {
  const kinds = tokens.map(kindOf);
  let afterCode = false;
  for (let index = 0; index < tokens.length; index++) {
    const kind = kinds[index];
    const from = tokens[index].startIndex;
    while (kinds[index + 1] === kind) index++;
    const text = line.slice(from, tokens[index].endIndex);
    const { length } = text.trim();
    const start = lineStart + from + (length > 0 ? text.length - text.trimStart().length : 0);
    if (kind === "docstring" || (kind === "comment" && (length > 0 || line.trim() === ""))) {
      pieces.push({ start, end: start + length, lineStart, isDocstring: kind === "docstring", afterCode });
    } else if (length > 0) {
      // A string that code goes on from, as in """…""".format(x), is a value.
      if (pieces.at(-1)?.lineStart === lineStart) dropDocstring(pieces, line, lineStart);
      if (kind === "code" || MODULE_PATH.test(text.trim())) code.push(text);
      afterCode = true;
    }
  }
  return afterCode;
}

function dropDocstring(pieces: CommentPiece[], line: string, lineStart: number): void {
  const last = pieces.at(-1);
  if (!last?.isDocstring || /^\s*;/.test(line.slice(last.end - lineStart))) return;
  while (pieces.at(-1)?.isDocstring) pieces.pop();
}
