import { fold } from "../lexicon/alphabet";
import type { Lexicon } from "../lexicon/lexicon";
import { isChecked, type SpacedWord, startsSentence } from "../spaced-words";

/** Common words of languages in Latin script that are rare in English. */
const FOREIGN = new Set(
  [
    "der das und ist nicht ein eine einer mit auf für von zu zum zur im dem sich auch wird werden sind ich wir sie aber oder",
    "le la les des du et est une un dans que qui pour pas sur avec ce cette il elle nous vous sont au aux je c'est de en",
    "el los las del es una por para con se su sus al lo como más pero está y",
    "di che della gli è sono nel alla questo più uma não os da em são com muito",
    "het een van zijn niet voor dat ook och att är det som på inte og ikke til jeg",
    "się nie jest że na je ja ei että bir ve bu için yang dan untuk dengan ini și în az és egy sed quod ut",
  ].flatMap((language) => language.split(" ")),
);
/** In the lexicon's cost units: words as frequent as "which", and as "garden". */
const FUNCTION_WORD = 56;
const COMMON_WORD = 88;
const LONGEST = 12;
/** From this share of letters in common English words on, a text is English, with or without its spaces. */
export const ENGLISH_SHARE = 0.6;

/** The share of letters that lie in common English words, wherever the spaces are. It survives dense errors. */
export function englishShare(lexicon: Lexicon, letters: string): number {
  const rarities = lexicon.trie.rarities(letters, LONGEST);
  let [covered, reached] = [0, 0];
  for (let start = 0; start < letters.length; start++) {
    for (let length = 3; length <= LONGEST; length++) {
      const limit = length === 3 ? FUNCTION_WORD : COMMON_WORD;
      if (rarities[start * LONGEST + length - 1] <= limit) reached = Math.max(reached, start + length);
    }
    if (start < reached) covered++;
  }
  return covered / letters.length;
}

/**
 * How strongly each kind of word speaks for another language, by logistic regression on translated program messages
 * against English that is dense with errors. An unknown word says little, since a typo is one too.
 */
const EVIDENCE = { foreign: 5, accented: 5, unknown: 2.3, name: -0.4, letter: -1.7, english: -1.8, function: -3.5 };
/** How much it counts for a sentence that its whole paragraph seems foreign, or does not. */
const SURROUNDINGS = 0.5;

function evidence(lexicon: Lexicon, text: string): number {
  const [word, key] = [text.toLowerCase(), fold(text)];
  if (FOREIGN.has(word)) return EVIDENCE.foreign;
  if (word.length === 1) return EVIDENCE.letter;
  if (lexicon.trie.rarity[lexicon.trie.find(key)] <= FUNCTION_WORD) return EVIDENCE.function;
  if (lexicon.uses(key) >= 50) return word.length < 4 ? 0 : EVIDENCE.english;
  if (key !== word) return word === text ? EVIDENCE.accented : EVIDENCE.name;
  if (lexicon.listedFixes(key).size > 0) return 0;
  return lexicon.knows(key) ? EVIDENCE.english : word === text ? EVIDENCE.unknown : EVIDENCE.name;
}

/** Undefined where the words are too few to tell. `given` is the evidence from outside them. */
function isForeign(lexicon: Lexicon, words: readonly SpacedWord[], given = 0): boolean | undefined {
  const texts = words.map(({ text }) => text).filter(isChecked);
  if (texts.length < 4) return undefined;
  const mean = texts.reduce((sum, word) => sum + evidence(lexicon, word), 0) / texts.length;
  const lead = mean - 0.45 + given / Math.sqrt(texts.length);
  // English that has lost its spaces is made of unknown words too.
  return lead > 0 && englishShare(lexicon, fold(texts.join(""))) < Math.min(lead, ENGLISH_SHARE);
}

/** For each word, whether its sentence is in another language. One too short to tell goes with its paragraph. */
export function foreignWords(lexicon: Lexicon, words: readonly SpacedWord[]): boolean[] {
  const whole = isForeign(lexicon, words) ?? false;
  const given = whole ? SURROUNDINGS : -SURROUNDINGS;
  const marks = words.map(() => whole);
  for (let start = 0, end = 1; end <= words.length; end++) {
    if (end < words.length && !startsSentence(words, end)) continue;
    if (end - start < words.length) marks.fill(isForeign(lexicon, words.slice(start, end), given) ?? whole, start, end);
    start = end;
  }
  return marks;
}
