import type { WordFacts } from "../vocabulary/word-facts";

/** Abbreviations that a dictionary may hold as words. */
const SHORTENED = new Set(
  `abbr aka al alt approx apt art assoc ave ca cf ch chap co col comp conf const cont cor corp def dept dev diff dim dist div
   doc dr ed eds eg elem env eq eqn eqs esp est et etc ex excl fig figs ft gen govt hr hrs ie in inc incl int jr lat lb lbs
   lib lit loc ltd max min misc mod mr mrs ms mt no nos num op opt orig oz par para pg pp prob prof prop pt ref refs rel req
   resp rev sec secs sect seq sp spec sq sr st std sub tab tel temp thm univ val var ver viz vol vols vs wrt yr`.split(
    /\s+/,
  ),
);

/** A longer word that no dictionary holds is a name. */
const LONGEST = 6;

/** Whether the stop at the end of this text may belong to its last word, and end no sentence. */
export function endsInAbbreviation(text: string, wordFacts: WordFacts): boolean {
  const [, inner, word] = /(\.?)(\p{L}+(?:['’]\p{L}+)?)\.$/u.exec(text.slice(-40)) ?? [];
  if (word === undefined) return false;
  const isUnknown = word.length <= LONGEST && !wordFacts.knows(word.replace("’", "'"));
  return inner !== "" || word.length === 1 || isUnknown || SHORTENED.has(word.toLowerCase());
}
