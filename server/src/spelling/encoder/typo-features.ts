// How a candidate's letters differ from those typed. The error model knows how people mistype, two letters at a time and
// without case. These features see what it cannot.
// Its twin in training is models/training/misprint_train/data/typo_features.py.

import { hasInnerCapital } from "../../text/casing";

export const TYPO_FEATURES = 11;

function sound(word: string): string {
  return word
    .replaceAll("ph", "f")
    .replace(/(?<!^)[aeiouyhw']/g, "")
    .replace(/[cqszx]/g, "k")
    .replaceAll("j", "g")
    .replaceAll("v", "f")
    .replace(/(.)\1+/g, "$1");
}

/** The letters of `word` that `other` lacks, in whatever order. */
function surplus(word: string, other: string): number {
  const left = other.split("");
  let count = 0;
  for (let at = 0; at < word.length; at++) {
    const place = left.indexOf(word[at]);
    if (place < 0) count++;
    else left[place] = "";
  }
  return count;
}

/** The edit distance in which swapping two neighbours is one edit. */
function edits(a: string, b: string): number {
  let [before, last] = [[0], Array.from({ length: b.length + 1 }, (_, column) => column)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], before[j - 2] + 1);
    }
    [before, last] = [last, row];
  }
  return last[b.length];
}

/** Both words are given without spaces. */
export function typoFeatures(typed: string, intended: string): number[] {
  const [own, meant] = [typed.toLowerCase(), intended.toLowerCase()];
  const [short, long] = [Math.min(own.length, meant.length), Math.max(own.length, meant.length)];
  let [head, tail] = [0, 0];
  while (head < short && own[head] === meant[head]) head++;
  while (tail < short && own[own.length - 1 - tail] === meant[meant.length - 1 - tail]) tail++;
  const isStretch = long - short > 1 && head + tail >= short;
  const [distance, extra] = [edits(own, meant), surplus(own, meant)];
  const isCased = own !== typed || meant !== intended;
  const counts = [
    isCased ? edits(typed, intended) : distance,
    distance,
    isCased ? surplus(typed, intended) : extra,
    extra,
    extra + meant.length - own.length,
  ];
  return [
    ...counts.map((count) => Math.min(count, 5) / 2),
    head / long,
    tail / long,
    isStretch,
    // The common ends overlap as far as the stretch repeats its neighbours.
    isStretch && head + tail >= short + 2,
    sound(own) === sound(meant),
    hasInnerCapital(typed) && typed !== typed.toUpperCase(),
  ].map(Number);
}
