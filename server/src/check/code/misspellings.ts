// Which runs of letters are misspellings. Outside prose there is no sentence to ask, so the word alone has to show it.

import type { Dictionary } from "../../spelling/dictionary";
import { UNITS_PER_NAT } from "../../spelling/lexicon/alphabet";
import { MOST_SUGGESTIONS, type Suggestion } from "../../spelling/speller";
import { capitalised } from "../../text/casing";
import { PartFinder } from "./parts";

/** Shorter runs of letters are mostly abbreviations. */
export const SHORTEST_IN_A_NAME = 5;
/** A word that no list has needs so many letters. Such a word seldom lies next to a common one by chance. */
const SHORTEST_UNLISTED = 9;
/** Nobody cuts a word short and still leaves more letters than this. */
const LONGEST_ABBREVIATION = 5;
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

const finders = new WeakMap<Dictionary, PartFinder<Misspelling>>();

/** The misspellings in a text, whatever stands around them. All texts share what has been looked up. */
export function misspellingsIn(text: string, dictionary: Dictionary) {
  const finder = finders.get(dictionary) ?? new PartFinder((word) => lookUp(word, dictionary));
  finders.set(dictionary, finder);
  return finder.find(text);
}

function lookUp(word: string, dictionary: Dictionary): Misspelling | undefined {
  // Hashes and base64 hold a great many short runs of letters, so these take the quickest way out.
  if (word.length < SHORTEST_IN_A_NAME && !dictionary.isMisspelling(word)) return undefined;
  const meant = meaningsOf(word, dictionary);
  if (meant.length === 0) return undefined;
  const weightOf = (text: string) =>
    Math.min(...text.split(" ").map((part) => dictionary.count(part) + 1)) *
    Math.exp(-dictionary.typingCost(word, text.replace(" ", "")) / UNITS_PER_NAT);
  const weighted = meant.map((text) => ({ text, weight: weightOf(text) })).sort((a, b) => b.weight - a.weight);
  const total = weighted.reduce((sum, { weight }) => sum + weight, 0);
  const mayBeJargon = dictionary.count(word) > 0 && !dictionary.isMisspelling(word) && !isRegular(word, dictionary);
  return {
    fixes: weighted.slice(0, MOST_SUGGESTIONS).map(({ text, weight }) => ({ text, probability: weight / total })),
    needsSentence: word.length < SHORTEST_IN_A_NAME || mayBeJargon || meant.some((text) => mayStandFor(word, text)),
  };
}

function meaningsOf(word: string, dictionary: Dictionary): string[] {
  const isCommon = (other: string) => dictionary.count(other) >= COMMON && dictionary.knows(other);
  const listed = [...dictionary.listedFixes(word).keys()];
  if (listed.length === 0) {
    if (word.length < SHORTEST_UNLISTED || dictionary.count(word) > 0) return [];
    // Names join words without a space, as "nameserver" does.
    if (splitsOf(word, 3, (part) => dictionary.count(part) >= COMMON).length > 0) return [];
    const near = [...commonTyposUndone(word)].filter(isCommon);
    return new Set(near).size === 1 && !dictionary.knows(word) ? [near[0]] : [];
  }
  const isSure = dictionary.isMisspelling(word);
  const isWord = dictionary.knows(word) || dictionary.knows(capitalised(word));
  const shortest = listed.some((key) => key === "" || hasSameLetters(word, key)) ? SHORTEST_IN_A_NAME : IN_USE.shortest;
  if (!isSure && (isWord || word.length < shortest || dictionary.count(word) >= IN_USE.uses)) return [];
  const isNear = (fix: string) => {
    const cost = dictionary.typingCost(word, fix);
    if (isRegular(word, dictionary) && fix.startsWith(word.slice(0, 1))) return true;
    if (isSure) return cost <= FARTHEST || word.length >= SHORTEST_UNLISTED;
    return cost <= IN_USE.farthest && dictionary.count(fix) >= IN_USE.rarity * (dictionary.count(word) + 1);
  };
  const single = listed.filter((key) => /^[a-z']+$/.test(key) && isNear(key));
  return listed.includes("") ? [...splitsOf(word, 1, isCommon), ...single] : single;
}

/** Whether it is a common word with an ending that this word does not take, as in "splitted" and "informations". */
function isRegular(word: string, dictionary: Dictionary): boolean {
  const stems = [word.replace(/s$|ed$/, ""), word.replace(/(.)\1ed$/, "$1")];
  return (
    word.length >= IN_USE.shortest &&
    stems.some((stem) => stem !== word && dictionary.count(stem) >= COMMON && dictionary.knows(stem))
  );
}

function hasSameLetters(word: string, other: string): boolean {
  return [...word].sort().join("") === [...other].sort().join("");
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
 * What the word was if a letter was added, two changed places, or a vowel or a doubling was lost. Its ends are left
 * alone, since a name often has a letter or an ending added there.
 */
function* commonTyposUndone(word: string): Generator<string> {
  for (let at = 2; at < word.length - 2; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    yield head + tail.slice(1);
    yield head + tail[1] + tail[0] + tail.slice(2);
    for (const letter of `aeiou${tail[0]}`) yield head + letter + tail;
  }
}

/**
 * Names are cut short, have a letter put in front, and have no apostrophes or spaces. A pattern such as "[Ss]tring"
 * parts a word from its first letter.
 */
function mayStandFor(word: string, fix: string): boolean {
  const isCut = fix.startsWith(word) && word.length <= LONGEST_ABBREVIATION;
  const isPrefixed = word.slice(1) === fix && word[0] !== fix[0];
  return isCut || isPrefixed || fix.slice(1) === word || fix.replace(/[' ]/, "") === word;
}
