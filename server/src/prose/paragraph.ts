import type { Edit, Span } from "../text/span";
import { NOTHING_PASSED_OVER, type PassedOver } from "./passed-over";

/** What a paragraph is in its document. All but "text" are terse by custom. A commit's subject is a heading. */
export type ParagraphRole = "text" | "heading" | "item" | "cell" | "caption" | "comment";

/** Plain text as a reader sees it, with the way back to the source that it came from. */
export interface Paragraph {
  /** Hard-wrapped lines are joined, and each span that is not prose is one placeholder. */
  readonly text: string;
  /** The whole paragraph in the source. */
  readonly span: Span;
  /** Whether it stands in a block quotation. */
  readonly quoted: boolean;
  readonly role: ParagraphRole;
  /** Whether markup makes a span of `text` a quotation, or part of a short emphasis, as for a word that is only mentioned. */
  setApart(span: Span): "quotation" | "emphasis" | undefined;
  /** Whether a span of `text` is only guessed to be prose, and may be a key, a command or someone else's wording. */
  isGuessed(span: Span): boolean;
  /** Where a span of `text` stands in the source. */
  sourceSpan(span: Span): Span;
  /** The source edits that make `edit` in `text` and keep all markup; undefined where no such edits exist. */
  sourceEdits(edit: Edit): Edit[] | undefined;
}

/** What a document holds for the checker. */
export interface Prose {
  /** In order of their start. Text that a directive disables is left out, or is a placeholder. */
  readonly paragraphs: readonly Paragraph[];
  /** Words that directives allow in this document. */
  readonly words: readonly string[];
  /** The text of its code spans and blocks, which is evidence for the project's terms. */
  readonly code: readonly string[];
  /** The names in its web addresses, which are evidence too. */
  readonly linkedNames: readonly string[];
  readonly passedOver: PassedOver;
  /** The files that it includes as part of its text, as `Writer.input` takes them. */
  readonly inputs: readonly string[];
  /** The files that it names as its root, or loads. When they change, its context is stale. */
  readonly links: readonly string[];
}

export const NO_PROSE: Prose = {
  paragraphs: [],
  words: [],
  code: [],
  linkedNames: [],
  passedOver: NOTHING_PASSED_OVER,
  inputs: [],
  links: [],
};
