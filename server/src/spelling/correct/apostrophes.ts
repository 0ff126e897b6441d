import type { Span } from "../../text/span";
import type { Suggestion } from "../speller";

/** Gives a suggestion curly apostrophes if the typed word has them or, where it has none, if its paragraph does. */
export function withApostrophes(suggestions: readonly Suggestion[], paragraph: string, span: Span): Suggestion[] {
  const [apostrophe] =
    /['’]/.exec(paragraph.slice(span.start, span.end)) ?? /(?<=\p{L})['’](?=\p{L})/u.exec(paragraph) ?? "'";
  return suggestions.map(({ text, probability }) => ({ text: text.replaceAll("'", apostrophe), probability }));
}
