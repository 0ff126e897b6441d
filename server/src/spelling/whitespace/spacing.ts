// What the lexicon says about spaces.
// Its twin in training is models/training/misprint_train/data/spacing.py.

import { fold, IMPOSSIBLE } from "../lexicon/alphabet";
import type { Lexicon } from "../lexicon/lexicon";
import { isChecked } from "../spaced-words";

export const SPACING_FEATURES = 8;
const LONGEST = 20;
/** In the lexicon's cost units: an unknown word and each of its letters, and going against the spaces as typed. */
const [UNKNOWN, UNKNOWN_LETTER, ADDED, REMOVED] = [72, 20, 20, 28];
const FAR = 1 << 20;

/** For each start, the costs of the words that could begin there, by length. Anything but a letter stands alone. */
function wordCosts(lexicon: Lexicon, characters: readonly string[], letter: readonly boolean[]): number[][] {
  const rarities = lexicon.trie.rarities(characters.map((character) => fold(character)[0] ?? "?").join(""), LONGEST);
  return characters.map((_, start) => {
    const costs = [0];
    for (let offset = 0; offset < LONGEST && letter[start + offset]; offset++) {
      const rarity = rarities[start * LONGEST + offset];
      costs[offset] = rarity === IMPOSSIBLE ? UNKNOWN + UNKNOWN_LETTER * (offset + 1) : rarity;
    }
    return costs;
  });
}

/** For each letter, from the best split with and without a cut before it: their margin, and the words' costs. */
function segment(costs: readonly number[][], cut: (start: number) => number): number[][] {
  const size = costs.length;
  const [before, after, uncut] = [0, 1, 2].map(() => new Int32Array(size + 1).fill(FAR));
  const [ending, starting] = [0, 1].map(() => new Int32Array(size + 1));
  before[0] = after[size] = 0;
  for (let start = 0; start < size; start++) {
    costs[start].forEach((cost, offset) => {
      const [end, total] = [start + offset + 1, before[start] + cut(start) + cost];
      if (total < before[end]) [before[end], ending[end]] = [total, cost];
    });
  }
  for (let start = size - 1; start >= 0; start--) {
    costs[start].forEach((cost, offset) => {
      const total = cut(start) + cost + after[start + offset + 1];
      if (total < after[start]) [after[start], starting[start]] = [total, cost];
      for (let inside = start + 1; inside <= start + offset; inside++) {
        uncut[inside] = Math.min(uncut[inside], before[start] + total);
      }
    });
  }
  return costs.map((_, at) => {
    const margin = (uncut[at] - before[at] - after[at]) / 48;
    return [Math.max(-2, Math.min(2, margin)), ending[at] / 128, starting[at] / 128];
  });
}

/** SPACING_FEATURES for each character of a text without its spaces; `spaced` tells where one was typed before. */
export function spacingFeatures(
  lexicon: Lexicon,
  characters: readonly string[],
  spaced: readonly boolean[],
): Float32Array {
  const letter = characters.map((character) => character === "'" || isChecked(character));
  const costs = wordCosts(lexicon, characters, letter);
  const blind = segment(costs, () => 0);
  const guided = segment(costs, (start) => (spaced[start] ? -REMOVED : ADDED));
  return Float32Array.from(
    characters.flatMap((_, at) => [Number(spaced[at]), Number(letter[at]), ...blind[at], ...guided[at]]),
  );
}
