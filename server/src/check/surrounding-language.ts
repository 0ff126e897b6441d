import type { Paragraph } from "../prose/paragraph";
import type { LanguageGuess } from "../spelling/language";

/** "unsure" text is checked, but never fixed unasked. */
export type ParagraphLanguage = "english" | "unsure" | "foreign";

/**
 * The language of each paragraph. One whose own words do not settle it, such as a heading, a cell or an item, takes
 * that of the text around it: a heading that of its section, and others that of what precedes them in their section.
 */
export function paragraphLanguages(
  paragraphs: readonly Paragraph[],
  guesses: readonly LanguageGuess[],
): ParagraphLanguage[] {
  // A quotation may be in any language, and says nothing of its surroundings.
  const clear = (at: number) => {
    const guess = guesses[at];
    return (guess === "english" || guess === "foreign") && !paragraphs[at].quoted ? guess : undefined;
  };
  const following: ReturnType<typeof clear>[] = new Array(guesses.length);
  for (let at = guesses.length - 2; at >= 0; at--) following[at] = clear(at + 1) ?? following[at + 1];

  let before: ReturnType<typeof clear>;
  let isNewSection = true;
  return guesses.map((guess, at) => {
    isNewSection ||= paragraphs[at].role === "heading";
    if (clear(at)) [before, isNewSection] = [clear(at), false];
    if (guess === "english" || guess === "foreign") return guess;
    const after = following[at];
    const around = isNewSection ? (after ?? before) : before;
    if (around === "foreign") return "foreign";
    return around && before !== "foreign" && after !== "foreign" && guess !== "seemsForeign" ? "english" : "unsure";
  });
}
