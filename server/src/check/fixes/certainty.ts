// For each kind of finding that may be fixed unasked: the evidence, besides the models' word, that nothing else was meant.

import { isLower, isTitle } from "../../text/casing";
import { isOneTypoApart } from "../vocabulary/near-words";
import type { WordFacts } from "../vocabulary/word-facts";
import { FUNCTION_WORDS, stems, withoutPrefix } from "../vocabulary/word-shapes";

/** A finding with its best fix. Words are in their plain form. */
export interface ProposedFix {
  readonly word: string;
  readonly fix: string;
  readonly confidence: number;
  /** The word or punctuation before it; empty at the start of a paragraph. */
  readonly before: string;
}

export type CertaintyTest = (proposal: ProposedFix, wordFacts: WordFacts) => boolean;

/**
 * A misspelling is at least this many times rarer in edited text than its fix. A commoner word is a variant or jargon.
 */
const RARITY = 300;
/** What is asked of a word that no list of misspellings holds: the confidence, its length, and how common its fix is. */
const UNLISTED = { confidence: 0.97, shortest: 6, usesOfFix: 200 };
/** Endings with which writers coin words: "falsy", "optimisee", "cachable". */
const COINING = /(?:y|ies|ish|ee|or|ors|er|ers|able|ible|ify|ize|ise|ness|ful|less|ino|on|oid|let|a|o|i|us)$/;
const PREPOSITIONS = /^(?:of|in|on|at|to|for|from|with|by|into|as|and|between|about|through|over|under)$/i;

export const isCertainMisspelling: CertaintyTest = ({ word, fix, confidence }, wordFacts) => {
  const { dictionary } = wordFacts;
  const [typed, meant] = [word.toLowerCase(), fix.toLowerCase()];
  if (fix.includes(" ")) return isCertainSpacing({ word, fix, confidence, before: "" }, wordFacts);
  if (!dictionary.knows(fix) || dictionary.knows(typed) || !(isLower(word) || isTitle(word))) return false;
  if (dictionary.count(typed) * RARITY > dictionary.count(meant)) return false;
  if (wordFacts.isMisspelling(typed)) return true;
  if (confidence < UNLISTED.confidence || typed.length < UNLISTED.shortest || !isOneTypoApart(typed, meant))
    return false;
  if (dictionary.count(typed) > 0 || dictionary.count(meant) < UNLISTED.usesOfFix) return false;
  // One letter for another makes puns and brands ("selectron"), and a new ending or prefix makes jargon.
  const isSwap = [...typed].sort().join() === [...meant].sort().join();
  if (isSwap) return true;
  const changesEnding = typed.slice(-3) !== meant.slice(-3) && stems(typed).some((stem) => COINING.test(stem));
  const isBuilt = [typed.slice(1), withoutPrefix(typed)].some(
    (rest) => rest && rest !== meant && dictionary.knows(rest),
  );
  return typed.length !== meant.length && typed[0] === meant[0] && !changesEnding && !isBuilt;
};

/** Only spaces change, and what was typed cannot be read as words or as a compound. */
export const isCertainSpacing: CertaintyTest = ({ word, fix }, wordFacts) => {
  const { dictionary } = wordFacts;
  const [typed, meant] = [word.split(" "), fix.split(" ")];
  if (typed.join("") !== meant.join("") || !meant.every((part) => dictionary.knows(part))) return false;
  if (typed.length > 1)
    return typed.some(
      (part) =>
        part.length > 1 &&
        !dictionary.knows(part) &&
        isLower(part) &&
        dictionary.count(part) * RARITY < dictionary.count(fix),
    );
  const isSmall = (part: string) => FUNCTION_WORDS.has(part.toLowerCase()) && part.length > 1;
  const isRunTogether = meant.every(isSmall) || meant.some((part) => /^(?:the|this)$/i.test(part));
  return !dictionary.knows(word) && (isLower(word) || isTitle(word)) && isRunTogether;
};

/** After a preposition, "the the" can stand for nothing else. Elsewhere it may be "that the" or "to the". */
export const isCertainRepeat: CertaintyTest = ({ word, before }) =>
  /^(?:[Tt]he the|[Aa] a|[Aa]n an)$/.test(word) && (PREPOSITIONS.test(before) || /^[.!?]?$/.test(before));
