// Which runs of letters are misspellings. Outside prose there is no sentence to ask, so the word alone has to show it.

import type { Dictionary } from "../../spelling/dictionary";
import { UNITS_PER_NAT } from "../../spelling/lexicon/alphabet";
import { MOST_SUGGESTIONS, type Suggestion } from "../../spelling/speller";
import { capitalised } from "../../text/casing";
import { memoize } from "../cache/memo";

/** Shorter runs of letters are mostly abbreviations. */
export const SHORTEST_IN_A_NAME = 5;
/** The same for a word that no list has. So long a word seldom lies next to a common one by chance. */
const SHORTEST_UNLISTED = 9;
/** Uses in the training text, from which a word is common. */
const COMMON = 50;
/** The lists also hold children's spellings, which resemble names. Beyond this typing cost, a short word is taken for one. */
const FARTHEST = 85;
/**
 * A listed word that the training text also holds may be jargon. It counts only with so many letters and fewer uses
 * than this, and if its fix is within this typing cost and so many times commoner.
 */
const IN_USE = { shortest: 6, uses: 20, farthest: 45, rarity: 100 };

export interface Misspelling {
  /** In lower case, the likeliest first. */
  readonly fixes: readonly Suggestion[];
  /** Whether a programmer may have written it on purpose, as "accep" or "doesnt", so that it counts only in a sentence. */
  readonly needsSentence: boolean;
}

const lookups = new WeakMap<Dictionary, (word: string) => Misspelling | undefined>();

/** Looks up words in any case. All files share the answers. */
export function misspellingsOf(dictionary: Dictionary): (word: string) => Misspelling | undefined {
  const lookup = lookups.get(dictionary) ?? memoize((word) => lookUp(word.toLowerCase(), dictionary));
  lookups.set(dictionary, lookup);
  return lookup;
}

function lookUp(word: string, dictionary: Dictionary): Misspelling | undefined {
  const meant = meaningsOf(word, dictionary);
  if (meant.length === 0) return undefined;
  const weightOf = (text: string) =>
    Math.min(...text.split(" ").map((part) => dictionary.count(part) + 1)) *
    Math.exp(-dictionary.typingCost(word, text.replace(" ", "")) / UNITS_PER_NAT);
  const weighted = meant.map((text) => ({ text, weight: weightOf(text) })).sort((a, b) => b.weight - a.weight);
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  return {
    fixes: weighted.slice(0, MOST_SUGGESTIONS).map(({ text, weight }) => ({ text, probability: weight / total })),
    needsSentence:
      word.length < SHORTEST_IN_A_NAME ||
      (dictionary.count(word) > 0 && !dictionary.isMisspelling(word)) ||
      meant.some((text) => mayStandFor(word, text)),
  };
}

function meaningsOf(word: string, dictionary: Dictionary): string[] {
  const isCommon = (other: string) => dictionary.count(other) >= COMMON && dictionary.knows(other);
  const listed = [...dictionary.listedFixes(word).keys()];
  if (listed.length === 0) {
    if (word.length < SHORTEST_UNLISTED || dictionary.count(word) > 0) return [];
    const near = [...new Set(commonSlipsUndone(word))].filter(isCommon);
    if (near.length !== 1 || dictionary.knows(word)) return [];
    return splitsOf(word, 3, (part) => dictionary.count(part) >= COMMON).length === 0 ? near : [];
  }
  const isSure = dictionary.isMisspelling(word);
  const isWord = dictionary.knows(word) || dictionary.knows(capitalised(word));
  if (!isSure && (isWord || word.length < IN_USE.shortest || dictionary.count(word) >= IN_USE.uses)) return [];
  const isNear = (fix: string) => {
    const cost = dictionary.typingCost(word, fix);
    // A regular past, such as "splitted", is far from its fix and no name.
    if (isSure) return cost <= FARTHEST || word.length >= SHORTEST_UNLISTED || word.endsWith("ed");
    return cost <= IN_USE.farthest && dictionary.count(fix) >= IN_USE.rarity * (dictionary.count(word) + 1);
  };
  const single = listed.filter((key) => /^[a-z']+$/.test(key) && isNear(key));
  return listed.includes("") ? [...splitsOf(word, 1, isCommon), ...single] : single;
}

/** Each way to write the word as two, with a space between them. */
function splitsOf(word: string, shortest: number, isPart: (part: string) => boolean): string[] {
  const splits: string[] = [];
  for (let at = shortest; at <= word.length - shortest; at++) {
    if (isPart(word.slice(0, at)) && isPart(word.slice(at))) splits.push(`${word.slice(0, at)} ${word.slice(at)}`);
  }
  return splits;
}

/**
 * What the word was if a letter slipped in, two changed places, or a vowel or a doubling was lost. Its ends are left
 * alone, since a name often has a letter or an ending added there.
 */
function* commonSlipsUndone(word: string): Generator<string> {
  for (let at = 2; at < word.length - 2; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    yield head + tail.slice(1);
    yield head + tail[1] + tail[0] + tail.slice(2);
    for (const letter of `aeiou${tail[0]}`) yield head + letter + tail;
  }
}

/** Names are cut short, and have no apostrophes or spaces. A pattern such as "[Ss]tring" parts a word from its first letter. */
function mayStandFor(word: string, fix: string): boolean {
  return fix.startsWith(word) || fix.slice(1) === word || fix.replace(/[' ]/, "") === word;
}
