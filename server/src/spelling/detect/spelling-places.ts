// Reads the detector's verdicts on spelling and spaces.

import { hasInnerCapital } from "../../text/casing";
import { isSpelled } from "../../text/words";
import type { Dictionary } from "../dictionary";
import { ENGLISH_SHARE } from "../language";
import { isAscii } from "../lexicon/candidates";
import type { DetectorModel } from "../loading/manifest";
import { sigmoid } from "../probability";
import { isChecked, LONGEST_WORD, type PlacedWord } from "../spaced-words";
import type { WordLogits } from "../word-logits";

/** The words from `first` to `last`, both included, and the log odds that they are misspelled in a real document. */
export interface SpellingPlace {
  readonly first: number;
  readonly last: number;
  readonly kind: keyof DetectorModel["calibration"];
  readonly odds: number;
}

/** One place for each word, or for each run of words that the needless spaces between them tie together. */
export function spellingPlaces(
  words: readonly PlacedWord[],
  logits: readonly WordLogits[],
  calibration: DetectorModel["calibration"],
  dictionary: Dictionary,
): SpellingPlace[] {
  const places: SpellingPlace[] = [];
  for (let first = 0, end = 1; first < words.length; first = end++) {
    if (!isChecked(words[first].text)) continue;
    let [letters, wrong] = [words[first].text, logits[first].wrong];
    for (; end < words.length && isChecked(words[end].text); end++) {
      const either = sigmoid(Math.max(logits[end - 1].wrong, logits[end].wrong));
      const isTied = words[end].start === words[end - 1].end + 1 && sigmoid(logits[end].gap) > either / 2;
      if (!isTied || logits[end].gap < -4 || letters.length + words[end].text.length > LONGEST_WORD) break;
      [letters, wrong] = [letters + words[end].text, Math.max(wrong, logits[end].wrong)];
    }
    if (wrong === -Infinity) continue;
    const isSpacing = end > first + 1 || sigmoid(logits[first].merged) > sigmoid(wrong) / 2;
    const kind = isSpacing ? "whitespace" : dictionary.knows(letters) ? "context" : "nonword";
    // Nobody types an accent by mistake and hits a word.
    if (kind === "context" && !isAscii(letters)) continue;
    const [slope, offset] = calibration[kind];
    places.push({ first, last: end - 1, kind, odds: slope * wrong + offset });
  }
  return places;
}

/** A word too long for the network, made of common words, has lost its spaces. Names in CamelCase have not. */
export function isRunOn(text: string, dictionary: Dictionary): boolean {
  const isLong = text.length > LONGEST_WORD && isSpelled(text) && !hasInnerCapital(text);
  return isLong && dictionary.englishShare(text) >= ENGLISH_SHARE;
}

/** Whether a space is missing or needless between the word at `at` and the one before, of which one is punctuation. */
export function isPunctuationMisspaced(words: readonly PlacedWord[], logits: readonly WordLogits[], at: number) {
  if (logits[at].gap <= 0 || words[at].start > words[at - 1].end + 1) return false;
  return !isChecked(words[at - 1].text) || !isChecked(words[at].text);
}
