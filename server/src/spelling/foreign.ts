import { fold } from "./alphabet";
import type { Lexicon } from "./lexicon";
import { isChecked, type Piece, startsSentence } from "./pieces";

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

/** Undefined where the words are too few to tell. */
function isForeign(lexicon: Lexicon, pieces: readonly Piece[]): boolean | undefined {
  const words = pieces.filter(({ text }) => isChecked(text)).map(({ text }) => text.toLowerCase());
  const unknown = words.filter((word) => FOREIGN.has(word) || lexicon.count(word) < 50).length / words.length;
  if (words.length < 4) return undefined;
  if (unknown < 0.5) return false;
  const foreign = words.filter((word) => FOREIGN.has(word)).length;
  const isFunctionWord = (word: string) => lexicon.trie.rarity[lexicon.trie.find(fold(word))] <= FUNCTION_WORD;
  const english = words.filter((word) => word.length > 1 && !FOREIGN.has(word) && isFunctionWord(word)).length;
  const share = englishShare(lexicon, fold(words.join("")));
  return share < (foreign > english && foreign * 6 >= words.length ? 0.55 : foreign > english ? 0.35 : 0.2);
}

/** For each word, whether its sentence is in another language. One too short to tell goes with its paragraph. */
export function foreignWords(lexicon: Lexicon, pieces: readonly Piece[]): boolean[] {
  const whole = isForeign(lexicon, pieces) ?? false;
  const marks = pieces.map(() => whole);
  for (let start = 0, end = 1; end <= pieces.length; end++) {
    if (end < pieces.length && !startsSentence(pieces, end)) continue;
    if (end - start < pieces.length) marks.fill(isForeign(lexicon, pieces.slice(start, end)) ?? whole, start, end);
    start = end;
  }
  return marks;
}
