import { hasInnerCapital, isUpper } from "../../text/casing";
import type { Dictionary } from "../dictionary";

/** Letters that mislead: a vowel that sounds like "y" or "w", and a silent "h". */
const SOUNDS_CONSONANT =
  /^(?:e[uw]|onc?e(?:$|s|self|time|way)|uni(?![nmd])|unidi|unimod|unanim|unar|u[bfkrstv][aeiou]|ukr|ugan|url|usb|utf|ouij)/;
const SOUNDS_VOWEL = /^(?:hour|honest|honou?r|heir|x[^aeiouy]|yt)/;
/** Both articles are in use before these. */
const EITHER = /^(?:herb|histor|homage|hotel|habit|heroic|hypothe|humble|hilar|horr|sql|faq|eula|uber|uint|util$)/;
/** The letters whose names start with a vowel. */
const NAMED_WITH_VOWEL = /^[AEFHILMNORSX]/;
/** Two consonants with which no word can be spoken, so that they are spelled out. */
const UNSPEAKABLE = /^(?!F[LR]|S[CHKLMNPQTW]|RH|MC)[^AEIOUY]{2}/;
/** The first part of a name in CamelCase: "Upper" of "UpperBound", "MS" of "MSBuild". */
const FIRST_PART = /^(?:[A-Z]?[a-z]{3,}(?=[A-Z])|[A-Z]{2,}(?=[A-Z][a-z]{2}))/;

/** The article that goes before a word by its sound; undefined where its sound cannot be told or speakers differ. */
export function articleBefore(name: string, dictionary: Pick<Dictionary, "knows">): "a" | "an" | undefined {
  const word = FIRST_PART.exec(name)?.[0] ?? name;
  const lower = word.toLowerCase();
  if (!/^[a-z']{2,}$/.test(lower) || EITHER.test(lower)) return undefined;
  const isWord = dictionary.knows(isUpper(word) ? lower : word) && /[aeiouy]/.test(lower);
  const bySpelling = SOUNDS_VOWEL.test(lower) || (/^[aeiou]/.test(lower) && !SOUNDS_CONSONANT.test(lower)) ? "an" : "a";
  if (isWord && !hasInnerCapital(word)) return bySpelling;
  if (/^U[A-Z]{1,3}s?$/.test(word)) return "a";
  if (/^u(?:n[^ia]|p)[a-z]{3}/.test(lower)) return "an";
  // An abbreviation or a name may be spoken as a word or letter by letter. Often both give the same article.
  const byLetter = NAMED_WITH_VOWEL.test(word.toUpperCase()) ? "an" : "a";
  if (byLetter === bySpelling) return /^[ux]/.test(lower) && !/^X[^AEIOU]/.test(word) ? undefined : byLetter;
  if (/^[A-Z]{2,}s?$/.test(word) && (UNSPEAKABLE.test(word) || /^[^AEIOUY]{2,3}s?$/.test(word))) return byLetter;
  return /^[A-Z]?[a-z]{4,}$/.test(word) && /^[fhlmnrs][aeiou]/.test(lower) ? "a" : undefined;
}
