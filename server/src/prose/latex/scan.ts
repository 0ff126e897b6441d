import type { Span } from "../../text/span";
import type { Writer } from "../writer";
import type { Argument } from "./arguments";
import type { ArgumentStyle, Command, Environment } from "./roles";
import type { Syntax } from "./syntax";

export interface RoleTable {
  /** Whether `|x|` is short for `\verb|x|`. */
  readonly barsAreVerbatim: boolean;
  /** Finds the text between two of the other characters that stand for `\verb`, if the document has any. */
  readonly otherShortVerbs?: RegExp;
  command(name: string): Command;
  environment(name: string): Environment;
}

/** What the readers of commands, environments and math need of the scanner. Each returns the offset after what it read. */
export interface Scan {
  readonly syntax: Syntax;
  readonly roles: RoleTable;
  readonly out: Writer;
  /** How many arguments lie around the text that is being read. */
  readonly depth: number;
  inTableRow: boolean;
  preambleEnd: number;
  /** Writes a command that has no syntax of its own. Its name ends at `at`. */
  apply(name: string, command: Command, start: number, at: number, limit: number): number;
  argument(argument: Argument): void;
  /** Writes paragraphs of their own. */
  aside(text: Span, style?: ArgumentStyle): void;
  /** Writes the comments and the groups of text in math or in a picture. */
  textWithin(region: Span, style?: ArgumentStyle): void;
  commentsBetween(start: number, list: readonly Argument[]): void;
  /** Gives a span the language that one of the arguments names, or else the `fixed` one. */
  declareLanguage(list: readonly Argument[], start: number, end: number, fixed?: string): void;
}
