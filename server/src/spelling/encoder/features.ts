// Word features: the thesis's thirteen, then ours.
// Its twin in training is models/training/misprint_train/data/features.py.

import { hasInnerCapital, isLower, isTitle, isUpper } from "../../text/casing";
import { fold, UNITS_PER_NAT } from "../lexicon/alphabet";
import { type Candidate, isAscii, splits } from "../lexicon/candidates";
import { HUGE, type Lexicon, STANDARD } from "../lexicon/lexicon";
import { isChecked, isSpaced, type SpacedWord } from "../spaced-words";

export const [THESIS_FEATURES, WORD_FEATURES] = [13, 32];

const SHAPES = [/^\p{P}+$/u, /^\p{Sc}+$/u, /^\p{N}+(?:st|nd|rd|th)?$/u, /^\p{L}+$/u];
const ADDRESSES = [/:\/\/|^www\.|\.(?:com|org|net|edu|gov|io)(?![a-z])/, /.@[^@]+\.[a-z]/];
const PREFIXES = "un re de non pre sub co multi auto mis over inter semi meta".split(" ");
const SUFFIXES = "s es ed ing er ers or able ly ness less ful ize ise ity al".split(" ");

/** What the features take from a word alone, and so can be cached by it. */
export interface Traits {
  /** Empty for a word that is not checked. */
  readonly key: string;
  readonly shape: readonly number[];
  readonly spelling: readonly number[];
  readonly oddities: readonly number[];
  readonly rivalKeys: readonly string[];
}

function scaled(uses: number): number {
  return Math.log(uses + 1) / 10;
}

/** Jargon is often a known word with an affix. */
function stemUses(lexicon: Lexicon, key: string): number {
  const stems = PREFIXES.filter((prefix) => key.startsWith(prefix)).map((prefix) => key.slice(prefix.length));
  for (const suffix of SUFFIXES) {
    if (key.endsWith(suffix)) stems.push(key.slice(0, -suffix.length), `${key.slice(0, -suffix.length)}e`);
  }
  return Math.max(0, ...stems.filter((stem) => stem.length > 2).map((stem) => lexicon.uses(stem)));
}

function spelling(lexicon: Lexicon, text: string, rivals: readonly Candidate[]): (number | boolean)[] {
  const key = fold(text);
  const [forms, uses] = [lexicon.forms(key), lexicon.uses(key)];
  const rival = rivals.find((candidate) => !candidate.text.includes(" "));
  const [split] = splits(lexicon, text, 2);
  return [
    uses * 2000 > lexicon.total,
    forms.some((form) => form.lists & STANDARD && form.text === text),
    forms.some((form) => form.lists & STANDARD && form.text === text.toLowerCase()),
    forms.some((form) => form.lists & HUGE),
    forms.length === 0,
    scaled(uses),
    scaled(forms.find((form) => form.text === text)?.uses ?? 0),
    lexicon.isMisspelling(text),
    rival ? Math.max(scaled(rival.uses) - scaled(uses) - rival.typingCost / UNITS_PER_NAT / 10 + 1, 0) : 0,
    rival ? Math.max(1 - rival.typingCost / 128, 0) : 0,
    rival ? scaled(rival.uses) : 0,
    split ? Math.max(Math.log(split.uses / (uses + 1)) / 10 + 1, 0) : 0,
    scaled(stemUses(lexicon, key)),
  ];
}

export function traitsOf(lexicon: Lexicon, text: string, rivals: readonly Candidate[]): Traits {
  const key = isChecked(text) ? fold(text) : "";
  const lookedUp = key ? spelling(lexicon, text, rivals) : new Array<number>(13).fill(0);
  const length = Math.min([...text.slice(0, 32)].length, 16) / 8;
  return {
    key,
    shape: SHAPES.map((shape) => Number(shape.test(text))),
    spelling: [isTitle(text), isUpper(text), isLower(text), ...lookedUp].map(Number),
    oddities: [hasInnerCapital(text) && !isUpper(text), key !== "" && !isAscii(text), length].map(Number),
    rivalKeys: rivals.slice(0, 2).map((rival) => fold(rival.text)),
  };
}

export function wordFeatures(lexicon: Lexicon, words: readonly SpacedWord[], traits: readonly Traits[]): number[][] {
  const counts = new Map<string, number>();
  for (const { key } of traits) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  // How common each word is as one with the word before it.
  const joined = traits.map(({ key }, index) => {
    const before = traits[index - 1]?.key;
    return key && before ? scaled(lexicon.uses(before + key)) : 0;
  });
  let address: number[] = [];
  return traits.map(({ key, shape, spelling, oddities, rivalKeys }, index) => {
    if (isSpaced(words, index)) {
      let chunk = words[index].text;
      for (let next = index + 1; !isSpaced(words, next); next++) chunk += words[next].text;
      address = ADDRESSES.map((pattern) => Number(pattern.test(chunk)));
    }
    return [
      ...shape,
      ...address,
      Number(isSpaced(words, index + 1)),
      ...spelling,
      Number(isSpaced(words, index)),
      ...oddities,
      joined[index],
      joined[index + 1] ?? 0,
      Number((counts.get(key) ?? 0) > 1),
      Number(rivalKeys.some((rival) => rival !== key && counts.has(rival))),
      0,
    ];
  });
}
