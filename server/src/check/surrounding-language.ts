import type { Paragraph } from "../prose/paragraph";
import type { LanguageGuess } from "../spelling/language";

/** "unsure" text is checked, but never fixed unasked. */
export type ParagraphLanguage = "english" | "unsure" | "foreign";

type Settled = Partial<Record<LanguageGuess, "english" | "foreign">>;
const CLEAR: Settled = { english: "english", foreign: "foreign" };
/** A document is a translation where foreign paragraphs outnumber English ones by this factor. */
const MOSTLY = 3;
/** In UTF-16 units. */
const SHORT_LINE = 80;
const WEAK: Settled = { seemsEnglish: "english" };

/**
 * The language of each paragraph. One whose own words do not settle it, such as a heading, a cell or an item, takes
 * that of the text around it: a heading that of its section, and others that of what precedes them in their section.
 */
export function paragraphLanguages(
  paragraphs: readonly Paragraph[],
  guesses: readonly LanguageGuess[],
): ParagraphLanguage[] {
  // Where no paragraph is clear, as in a note of a few words, weaker evidence has to do.
  const settled = guesses.some((guess) => CLEAR[guess]) ? CLEAR : WEAK;
  const count = (wanted: LanguageGuess) => guesses.filter((guess) => guess === wanted).length;
  const isTranslation = count("foreign") > MOSTLY * Math.max(count("english"), 1);
  // In a translation, a few borrowed words can make a short line look English.
  const own = (at: number) =>
    isTranslation && paragraphs[at].text.length < SHORT_LINE && guesses[at] === "english"
      ? undefined
      : settled[guesses[at]];
  // A quotation may be in any language, and says nothing of its surroundings.
  const clear = (at: number) => (paragraphs[at].quoted ? undefined : own(at));
  const following: ReturnType<typeof clear>[] = new Array(guesses.length);
  for (let at = guesses.length - 2; at >= 0; at--) following[at] = clear(at + 1) ?? following[at + 1];

  let before: ReturnType<typeof clear>;
  let isNewSection = true;
  return guesses.map((guess, at) => {
    isNewSection ||= paragraphs[at].role === "heading";
    if (clear(at)) [before, isNewSection] = [clear(at), false];
    const language = own(at);
    if (language) return language;
    const after = following[at];
    const around = isNewSection ? (after ?? before) : before;
    if (around === "foreign" || (isTranslation && (before !== "english" || after !== "english"))) return "foreign";
    return around && before !== "foreign" && after !== "foreign" && guess !== "seemsForeign" ? "english" : "unsure";
  });
}
