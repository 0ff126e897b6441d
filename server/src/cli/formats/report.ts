import type { Edit, Span } from "../../text/span";
import type { Source } from "../source";

/** A finding as it is printed. Its span and its suggestions' edits are in the source. */
export interface Entry extends Span {
  readonly text: string;
  readonly kind: string;
  readonly confidence: number;
  readonly message: string;
  readonly suggestions: readonly { readonly text: string; readonly edits: readonly Edit[] }[];
}

export interface FileReport {
  /** With forward slashes; relative to the working directory where it lies below it. */
  readonly name: string;
  readonly source: Source;
  readonly entries: readonly Entry[];
}

/** Why a file was not checked. */
export interface Failure {
  readonly name: string;
  readonly reason: string;
}

/** An output format. Each call returns the text to print next. */
export interface Report {
  file(report: FileReport): string;
  end(failures: readonly Failure[]): string;
}

/** The message, with the suggestions for formats that have no place of their own for them. */
export function messageWithSuggestions({ message, suggestions }: Entry): string {
  return suggestions.length ? `${message}. Suggestions: ${suggestions.map(({ text }) => text).join(", ")}` : message;
}
