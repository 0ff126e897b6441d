import type { Span } from "../../text/span";
import type { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import type { AsciidocLines } from "./lines";

/** What a block passes on to those inside it. */
export interface ParentBlock {
  readonly role: ParagraphRole;
  /** Whether indentation makes code, as it does everywhere but in a cell of plain text. */
  readonly hasLiterals: boolean;
}

/** Writes the parts of a block. The functions that are given one return where their block ended. */
export interface BlockWriter extends ParentBlock {
  readonly ahead: Lookahead;
  readonly out: Writer;
  readonly lines: AsciidocLines;
  /** Where the outermost block starts. The offsets of edits count from there. */
  readonly blockStart: number;
  paragraph(span: Span, role?: ParagraphRole, adapt?: EditAdapter): void;
  code(span: Span): void;
  /** Writes all the blocks that a span holds. */
  inside(span: Span, surroundings?: Partial<ParentBlock>): void;
  /** Takes note of the file that an `include::` names. */
  include(target: string): void;
}
