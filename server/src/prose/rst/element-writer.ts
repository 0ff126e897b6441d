import type { EditAdapter } from "../mapped-text";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import type { RstLine } from "./lines";

/** What an element passes on to those inside it. */
export interface Surroundings {
  readonly role: ParagraphRole;
  readonly quoted?: boolean;
  /** Whether terms are names that other documents refer to. */
  readonly glossary?: boolean;
  readonly adaptEdits?: EditAdapter;
}

/** Writes the parts of an element. */
export interface ElementWriter {
  readonly source: string;
  readonly out: Writer;
  /** Any number of elements. */
  body(lines: readonly RstLine[], surroundings?: Partial<Surroundings>): void;
  paragraph(lines: readonly RstLine[], role: ParagraphRole): void;
  code(lines: readonly RstLine[]): void;
}
