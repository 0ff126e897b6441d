import type { Paragraph } from "../prose/paragraph";
import type { Span } from "../text/span";
import { splitWords } from "../text/words";
import type { Document } from "./document";
import { longParagraph, type Notice } from "./limits";
import { ParagraphAnalysis } from "./paragraph-analysis";
import { paragraphLanguages } from "./surrounding-language";
import { describeUnread } from "./unread";
import type { WordFacts } from "./vocabulary/word-facts";

/** What a check reads of a document. `notices` and `unread` are those that its report would have. */
export interface CheckedText {
  readonly paragraphs: readonly Paragraph[];
  readonly notices: readonly Notice[];
  readonly unread: string | undefined;
}

/** It runs no model, and rejects as `Document.check` does. */
export async function checkedText(document: Document, source: string, wordFacts: WordFacts): Promise<CheckedText> {
  const prose = await document.prose(source);
  const analyses = prose.paragraphs.map(({ text }) => new ParagraphAnalysis(text, wordFacts));
  const languages = paragraphLanguages(
    prose.paragraphs,
    analyses.map(({ language }) => language),
  );
  const english = (isTooLong: boolean) =>
    prose.paragraphs.filter((_, at) => languages[at] !== "foreign" && analyses[at].isTooLong === isTooLong);
  return {
    paragraphs: english(false),
    notices: english(true).map(({ span }) => longParagraph(span.start)),
    unread: describeUnread(prose, languages),
  };
}

/** The runs of words in a paragraph's text that are only guessed to be prose. */
export function guessedSpans(paragraph: Paragraph): Span[] {
  const runs: Span[] = [];
  let start: number | undefined;
  for (const word of splitWords(paragraph.text)) {
    if (!paragraph.isGuessed(word)) {
      start = undefined;
      continue;
    }
    if (start !== undefined) runs.pop();
    start ??= word.start;
    runs.push({ start, end: word.end });
  }
  return runs;
}
