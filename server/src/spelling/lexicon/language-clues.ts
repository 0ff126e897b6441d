// What the lexicon says of the language of single words and letters.

import type { LanguageClue } from "../dictionary";
import { fold } from "./alphabet";
import type { Trie } from "./trie";

interface LexiconView {
  readonly trie: Trie;
  uses(key: string): number;
  knows(word: string): boolean;
  listedFixes(key: string): ReadonlyMap<string, number>;
}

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

/** The share of letters that lie in common English words, wherever the spaces are. It survives dense errors. */
export function englishShare(trie: Trie, letters: string): number {
  const rarities = trie.rarities(letters, LONGEST);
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

export function languageClue(lexicon: LexiconView, text: string): LanguageClue {
  const [word, key] = [text.toLowerCase(), fold(text)];
  if (FOREIGN.has(word)) return "foreign";
  if (word.length === 1) return "letter";
  if (lexicon.trie.rarity[lexicon.trie.find(key)] <= FUNCTION_WORD) return "function";
  if (lexicon.uses(key) >= 50) return word.length < 4 ? "none" : "english";
  if (key !== word) return word === text ? "foreign" : "name";
  if (lexicon.listedFixes(key).size > 0) return "none";
  return lexicon.knows(key) ? "english" : word === text ? "unknown" : "name";
}
