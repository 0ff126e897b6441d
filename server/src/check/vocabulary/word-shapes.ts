import type { Word } from "../../text/words";

const PREFIX =
  /^(?:anti|auto|bi|co|de|hyper|inter|intra|meta|micro|mis|multi|non|post|pre|pseudo|quasi|re|semi|sub|super|un)(?=.{4})/i;

/** The commonest words that only hold a sentence together. Nobody means to double one, or to join it to the next. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a an and are as at be been but by can for from has have i if in into is it its not of on or should than the their
   then these they this to was we were when which will with would you your`.split(/\s+/),
);

export function withoutPossessive(word: string): string {
  return word.replace(/'s$/i, "");
}

/** The word itself, and whatever it may be the possessive or the plural of. */
export function stems(word: string): string[] {
  const bare = withoutPossessive(word);
  const found = bare === word ? [word] : [word, bare];
  if (/..[^s]s$/i.test(bare) || /^\p{Lu}{2}s$/u.test(bare)) found.push(bare.slice(0, -1));
  if (/.(?:[sxzo]|[cs]h)es$/i.test(bare)) found.push(bare.slice(0, -2));
  if (/..ies$/.test(bare)) found.push(`${bare.slice(0, -3)}y`);
  return found;
}

/** What follows a prefix such as "sub" or "non". */
export function withoutPrefix(word: string): string | undefined {
  return PREFIX.test(word) ? word.replace(PREFIX, "") : undefined;
}

/** The words of a name in camel case or snake case. */
export function identifierParts(word: string): string[] {
  return word.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? [];
}

export function isCapitalized(word: string): boolean {
  return /^\p{Lu}/u.test(word);
}

export function isAllCapitals(word: string): boolean {
  return word.length > 1 && word === word.toUpperCase();
}

export function endsSentence(word: Word): boolean {
  return /^[^\p{L}\p{N}]*[.!?:]/u.test(word.text);
}
