import type { Span } from "../../text/span";
import type { Suggestion } from "../speller";

/** Curly where the word or, failing that, its paragraph has them so. */
export function withApostrophes(suggestions: readonly Suggestion[], paragraph: string, span: Span): Suggestion[] {
  const [apostrophe] =
    /['’]/.exec(paragraph.slice(span.start, span.end)) ?? /(?<=\p{L})['’](?=\p{L})/u.exec(paragraph) ?? "'";
  return suggestions.map(({ text, probability }) => ({ text: text.replaceAll("'", apostrophe), probability }));
}
