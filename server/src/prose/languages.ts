const ENGLISH = /^(?:en(?:g)?(?:[-_.]|$)|(?:us|uk)?english|american|british|canadian|australian|newzealand|auto$|$)/i;

/** Whether a language tag, or babel's name for a language, stands for English or leaves the language open. */
export function isEnglishName(name: string): boolean {
  return ENGLISH.test(name.trim());
}
