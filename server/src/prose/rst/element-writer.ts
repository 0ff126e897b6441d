import type { Span } from "../../text/span";
import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import type { RstLine } from "./lines";

/** What an element passes on to those inside it. */
export interface ParentElement {
  readonly role: ParagraphRole;
  readonly quoted?: boolean;
  /** Whether terms are names that other documents refer to. */
  readonly glossary?: boolean;
  /** Whether it stands in a directive that we do not know, where a paragraph may as well be code. */
  readonly mayBeCode?: boolean;
  readonly adaptEdits?: EditAdapter;
}

/** Writes the parts of an element. */
export interface ElementWriter {
  readonly source: string;
  readonly out: Writer;
  readonly around: ParentElement;
  /** A span of the source, counted from the start of the block, as the offsets of edits are. */
  inBlock(span: Span): Span;
  /** Writes all the elements that the lines hold. */
  body(lines: readonly RstLine[], surroundings?: Partial<ParentElement>): void;
  paragraph(lines: readonly RstLine[], role: ParagraphRole, adaptEdits?: EditAdapter): void;
  /** Writes a paragraph if the lines read like words, and takes them for code otherwise. */
  paragraphOrCode(lines: readonly RstLine[], role: ParagraphRole): void;
  /** Passes over the lines, and returns their number. */
  code(lines: readonly RstLine[]): number;
  /** Marks the lines as only guessed to be prose. */
  guess(lines: readonly RstLine[]): void;
}
