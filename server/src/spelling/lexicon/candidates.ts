// What a typed word may stand for.
// Its twin in training is models/training/misprint_train/data/candidates.py.

import { capitalised, casedLike, hasInnerCapital, isLower, isTitle, isUpper } from "../../text/casing";
import { fold, UNITS_PER_NAT } from "./alphabet";
import type { Limits } from "./error-model";
import { type Lexicon, NEAR_WORD, STANDARD, TWO_WORDS } from "./lexicon";

const NEAR_NONWORD: Limits = { most: 7, reach: 112, ceiling: 208, margin: 56, careful: 4 };
const WIDE: Limits = { most: 24, reach: 160, ceiling: 256, margin: 88, careful: 2 };
const WIDE_SHORT: Limits = { ...WIDE, careful: 0 };
export const MOST_RIVALS = 7;
const WIDE_KEYS = 30;
const RECASED_KEYS = 8;
const SPACE_COST = 40;
/** For two words that are listed as run together: the cost of that, and how much more often than by chance they meet. */
const [RUN_TOGETHER_COST, AFFINITY] = [16, 10];
const UNLISTED = 128;
export const CANDIDATE_FEATURES = 18;

export interface Candidate {
  readonly text: string;
  readonly typingCost: number;
  /** The cost by the lists of misspellings. */
  readonly listedCost: number;
  /** The uses of its key; for several words, as if they met by chance. */
  readonly uses: number;
}

function unlisted(text: string, typingCost: number, uses: number): Candidate {
  return { text, typingCost, listedCost: UNLISTED, uses };
}

function rankedKeys(lexicon: Lexicon, key: string, limits: Limits): Candidate[] {
  const costs = lexicon.nearest(key, limits);
  for (const [stem, cost] of key.endsWith("'s") && key.length > 4 ? lexicon.nearest(key.slice(0, -2), limits) : []) {
    if (!stem.includes("'") && !costs.has(`${stem}'s`)) costs.set(`${stem}'s`, cost);
  }
  const fixes = lexicon.listedFixes(key);
  for (const fix of fixes.keys())
    if (!costs.has(fix) && fix !== TWO_WORDS) costs.set(fix, lexicon.typingCost(key, fix));
  return Array.from(costs, ([text, typingCost]) => {
    const [listedCost, uses] = [fixes.get(text) ?? UNLISTED, lexicon.uses(text)];
    const cost = listedCost === UNLISTED ? typingCost : Math.min(typingCost, listedCost + 24);
    return { text, typingCost, listedCost, uses, order: cost - Math.round(Math.log(uses + 1) * UNITS_PER_NAT) };
  }).sort((a, b) => a.order - b.order || (a.text < b.text ? -1 : 1));
}

/** The ways to cut a word into at least two and at most `parts` known ones, likeliest first. */
export function splits(lexicon: Lexicon, word: string, parts: number): Candidate[] {
  const found: Candidate[] = [];
  for (let at = 1; at < word.length; at++) {
    const [head, rest] = [word.slice(0, at), word.slice(at)];
    const uses = lexicon.count(head);
    if (uses === 0 || rest[0] === "'") continue;
    const further = parts > 2 ? splits(lexicon, rest, parts - 1).slice(0, 1) : [];
    for (const tail of [unlisted(rest, 0, lexicon.count(rest)), ...further]) {
      if (tail.uses === 0) continue;
      found.push(unlisted(`${head} ${tail.text}`, tail.typingCost + SPACE_COST, (uses * tail.uses) / lexicon.total));
    }
  }
  return found.sort((a, b) => b.uses - a.uses);
}

/** The two words that people are known to write as this one. They meet far more often than by chance. */
function listedSplit(lexicon: Lexicon, word: string): Candidate[] {
  const listedCost = lexicon.listedFixes(fold(word)).get(TWO_WORDS);
  if (listedCost === undefined) return [];
  return splits(lexicon, word, 2)
    .slice(0, 1)
    .map(({ text, uses }) => ({ text, typingCost: RUN_TOGETHER_COST, listedCost, uses: uses * AFFINITY }));
}

/** The usual way to write a key, where `typed` stands. */
function written(lexicon: Lexicon, key: string, typed: string): string {
  const forms = lexicon.forms(key);
  const lower = forms.find((form) => isLower(form.text) && form.uses * 20 >= forms[0].uses);
  return casedLike((lower ?? forms[0]).text, typed);
}

function distinct(candidates: readonly Candidate[], typed: string): Candidate[] {
  const seen = new Set([typed]);
  return candidates.filter(({ text }) => !seen.has(text) && seen.add(text));
}

function itself(lexicon: Lexicon, key: string): Candidate[] {
  return lexicon.forms(key).length > 0 ? [unlisted(key, 0, lexicon.uses(key))] : [];
}

export function isAscii(word: string): boolean {
  return /^\p{ASCII}*$/u.test(word);
}

/** The few rivals that the detector weighs against a word. */
export function neighbours(lexicon: Lexicon, word: string): Candidate[] {
  const key = fold(word);
  const isWord = lexicon.forms(key).some((form) => form.lists & STANDARD) || lexicon.uses(key) >= 100;
  const keys = rankedKeys(lexicon, key, isWord ? NEAR_WORD : NEAR_NONWORD).slice(0, MOST_RIVALS);
  if (!(isAscii(word) && (isLower(word) || isTitle(word) || isUpper(word)))) keys.unshift(...itself(lexicon, key));
  const rivals = keys.map((candidate) => ({ ...candidate, text: written(lexicon, candidate.text, word) }));
  const apart = [...listedSplit(lexicon, word), ...(isWord ? [] : splits(lexicon, word, 2))].slice(0, 1);
  return distinct([...apart, ...rivals], word).slice(0, MOST_RIVALS);
}

/** Everything that the corrector ranks for a wrong word, or for pieces with spaces between them. */
export function corrections(lexicon: Lexicon, typed: string, context: ReadonlySet<string>): Candidate[] {
  const word = typed.replaceAll(" ", "");
  const key = fold(word);
  const near = rankedKeys(lexicon, key, key.length > 4 ? WIDE : WIDE_SHORT).slice(0, WIDE_KEYS);
  const found = [...itself(lexicon, key), ...near].flatMap((candidate, rank) => {
    const usual = written(lexicon, candidate.text, word);
    const texts = [usual];
    if (rank < RECASED_KEYS) {
      texts.push(written(lexicon, candidate.text, ""), lexicon.forms(candidate.text)[0].text, capitalised(usual));
      if (isLower(word)) texts.push(usual.toLowerCase());
    }
    return texts.map((text) => ({ ...candidate, text }));
  });
  found.push(...listedSplit(lexicon, word));
  found.push(...splits(lexicon, word, word.length <= 20 ? 4 : 3).slice(0, 4));
  for (const other of context) {
    if (other.length <= 3 || lexicon.forms(fold(other)).length > 0) continue;
    const cost = lexicon.typingCost(key, fold(other));
    if (cost <= NEAR_NONWORD.reach) found.push(unlisted(other, cost, 0));
  }
  if (typed !== word) found.push(unlisted(word, 0, 0));
  return distinct(found, typed);
}

/** The cost of typing `typed` where `intended` was meant, ignoring case and spaces. */
export function typoCost(lexicon: Lexicon, typed: string, intended: string): number {
  const [key, other] = [typed, intended].map((text) => fold(text.replaceAll(" ", "")));
  return lexicon.typingCost(key, other);
}

/** Whether the one could be a typo for the other, however bad. */
export function isWithinReach(lexicon: Lexicon, typed: string, intended: string): boolean {
  return typoCost(lexicon, typed, intended) <= WIDE.reach;
}

export function asTyped(lexicon: Lexicon, word: string): Candidate {
  return unlisted(word, 0, lexicon.count(word));
}

/** The one feature that depends on the paragraph: whether the candidate stands elsewhere in it. */
export const IN_CONTEXT = 14;

/** What the ranker knows of a candidate beside the sentence. */
export function describe(lexicon: Lexicon, candidate: Candidate, typed: string, tokens: number): number[] {
  const { text, typingCost, listedCost, uses } = candidate;
  const word = typed.replaceAll(" ", "");
  const forms = text.includes(" ") ? [] : lexicon.forms(fold(text));
  return [
    Math.min(typingCost, 240) / 80,
    text === typed,
    listedCost !== UNLISTED,
    1 - listedCost / UNLISTED,
    Math.log(uses + 0.01) / 10,
    Math.log(((forms.find((form) => form.text === text)?.uses ?? 0) + 1) / (uses + 1)) / 5,
    forms.some((form) => form.lists & STANDARD),
    text.split(" ").length - 1,
    typed !== word,
    Math.log(tokens),
    isUpper(text[0]) === isUpper(word[0]),
    isUpper(text[0]),
    text[0].toLowerCase() === word[0].toLowerCase(),
    hasInnerCapital(text),
    0,
    Math.max(-4, Math.min(4, text.length - word.length)) / 4,
    Math.min(word.length, 16) / 8,
    0,
  ].map(Number);
}
