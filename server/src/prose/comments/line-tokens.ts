// Sorts the tokens of a grammar into comments, code and strings.

import type { IToken } from "vscode-textmate";
import type { Span } from "../../text/span";
import { JsxMarkup } from "./jsx";
import { AMBIGUOUS, QUOTED_PROGRAM } from "./rules/common";

/** A string such as "go.etcd.io/bbolt" is made of identifiers. */
const MODULE_PATH = /^["'][\w@-]*[./][\w@./-]+["']$/;
/** A comment that starts inside a web address or a glob shows that the grammar has missed the start of a string. */
const INSIDE_STRING = /(?<=\w:)\/\/\w|(?<=[\w*.])\/\*(?:\.\w|\*\/\*)/y;

/** What one line holds of a comment or docstring, with its marks and without white space around it. */
export interface CommentPiece extends Span {
  readonly lineStart: number;
  readonly isDocstring: boolean;
  /** Whether code stands before it on its line. */
  readonly afterCode: boolean;
}

export function kindOf({ scopes }: IToken): "code" | "string" | "comment" | "docstring" {
  // The outermost decides: SQL in a string has comments, and a comment's examples have strings.
  const scope = scopes.find((name) => name.startsWith("comment") || name.startsWith("string"));
  if (!scope) return scopes.at(-1)?.startsWith("meta.jsx.children") ? "string" : "code";
  return scope.startsWith("comment") ? "comment" : scope.startsWith("string.quoted.docstring") ? "docstring" : "string";
}

/** The published grammars mark the end of a line that cuts a string short. */
const isAmbiguous = ({ scopes }: IToken) =>
  scopes.some((scope) => scope === AMBIGUOUS || scope.startsWith("invalid.illegal.newline"));

/** What the lines of one block hold. */
export class ScannedLines {
  readonly pieces: CommentPiece[] = [];
  /** Without comments and strings. */
  readonly code: string[] = [];
  /** The comments that stand inside a string. */
  readonly quoted: Span[] = [];
  readonly jsx = new JsxMarkup();
  /** False after a sign that the grammar may have mistaken a string for code or for a comment. */
  isClean = true;
  /** The end of the last token that is no string. */
  lastOutsideStrings = 0;

  /** Adds a line, and tells whether it has code. */
  add(line: string, lineStart: number, tokens: readonly IToken[]): boolean {
    if (tokens.some(isAmbiguous)) this.isClean = false;
    this.jsx.add(line, lineStart, tokens);
    const kinds = tokens.map(kindOf);
    let afterCode = false;
    for (let index = 0; index < tokens.length; index++) {
      const kind = kinds[index];
      const from = tokens[index].startIndex;
      while (kinds[index + 1] === kind) index++;
      const text = line.slice(from, tokens[index].endIndex);
      const { length } = text.trim();
      const start = lineStart + from + (length > 0 ? text.length - text.trimStart().length : 0);
      if (kind !== "string") this.lastOutsideStrings = start + length;
      if (kind === "docstring" || (kind === "comment" && (length > 0 || line.trim() === ""))) {
        this.addPiece(line, { start, end: start + length, lineStart, isDocstring: kind === "docstring", afterCode });
        if (tokens[index].scopes.includes(QUOTED_PROGRAM)) this.quoted.push({ start, end: start + length });
      } else if (length > 0) {
        if (this.pieces.at(-1)?.lineStart === lineStart) this.dropDocstring(line, lineStart);
        if (kind === "code" || MODULE_PATH.test(text.trim())) this.code.push(text);
        afterCode = true;
      }
    }
    return afterCode;
  }

  /** A block comment and one that follows it on its line come as one run of tokens, and are parted here. */
  private addPiece(line: string, piece: CommentPiece): void {
    INSIDE_STRING.lastIndex = piece.start - piece.lineStart;
    if (INSIDE_STRING.test(line)) this.isClean = false;
    const text = line.slice(piece.start - piece.lineStart, piece.end - piece.lineStart);
    const joints = piece.isDocstring || /^(?:\/\/|#|--)/.test(text) ? [] : text.matchAll(/\*\/\s*(?=\/[*/]|--|#)/g);
    let { start } = piece;
    for (const { 0: joint, index } of joints) {
      this.pieces.push({ ...piece, start, end: piece.start + index + 2 });
      start = piece.start + index + joint.length;
    }
    this.pieces.push({ ...piece, start });
  }

  /** A string that code goes on from, as in """…""".format(x), is a value. */
  private dropDocstring(line: string, lineStart: number): void {
    const { pieces } = this;
    const last = pieces.at(-1);
    if (!last?.isDocstring || /^\s*;/.test(line.slice(last.end - lineStart))) return;
    while (pieces.at(-1)?.isDocstring) pieces.pop();
  }
}
