import { hasInnerCapital, isUpper } from "../../text/casing";
import type { Dictionary } from "../dictionary";

/** Letters that mislead: a vowel that sounds like "y" or "w", and a silent "h". */
const SOUNDS_CONSONANT =
  /^(?:e[uw]|onc?e(?:$|s|self|time|way)|uni(?![nmd])|unidi|unimod|unanim|unar|u[bfkrstv][aeiou]|ukr|ugan|ouij)/;
const SOUNDS_VOWEL = /^(?:hour|honest|honou?r|heir|x[^aeiouy]|yt)/;
/** Both articles are in use before these. */
const EITHER =
  /^(?:herb|histor|homage|hotel|habit|heroic|hypothe|humble|hilar|horr|uri[a-z]?$|urls?$|sql|faq|eula|uber|uint|usb|utf|util$)/;
/** The letters whose names start with a vowel. */
const NAMED_WITH_VOWEL = /^[AEFHILMNORSX]/;

/** The article that goes before a word by its sound; undefined where its sound cannot be told or speakers differ. */
export function articleBefore(word: string, dictionary: Pick<Dictionary, "knows">): "a" | "an" | undefined {
  const lower = word.toLowerCase();
  if (!/^[a-z']{2,}$/.test(lower) || EITHER.test(lower)) return undefined;
  const isWord = dictionary.knows(isUpper(word) ? lower : word) && /[aeiouy]/.test(lower);
  const bySpelling = SOUNDS_VOWEL.test(lower) || (/^[aeiou]/.test(lower) && !SOUNDS_CONSONANT.test(lower)) ? "an" : "a";
  if (isWord && !hasInnerCapital(word)) return bySpelling;
  // An abbreviation or a name may be spoken as a word or letter by letter. Often both give the same article.
  const byLetter = NAMED_WITH_VOWEL.test(word.toUpperCase()) ? "an" : "a";
  if (byLetter === bySpelling) return /^[ux]/.test(lower) && !/^X[^AEIOU]/.test(word) ? undefined : byLetter;
  if (/^[A-Z]{2,}s?$/.test(word) && /^(?:[^AEIOUY]{3}|[^AEIOUY]{2}s?$)/.test(word) && !/^S[CHPT][LR]/.test(word))
    return byLetter;
  return /^[A-Z]?[a-z]{4,}$/.test(word) && /^[fhlmnrs][aeiou]/.test(lower) ? "a" : undefined;
}
