import type { Word } from "../text/words";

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

/** Whether one slip makes one word of the other: a letter added, left out or changed, or two neighbours swapped. */
export function isOneSlipApart(a: string, b: string): boolean {
  if (a.length > b.length) return isOneSlipApart(b, a);
  if (b.length - a.length > 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  if (a.length < b.length) return a.slice(at) === b.slice(at + 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  const rest = at + (swapped ? 2 : 1);
  return a.slice(rest) === b.slice(rest);
}

/** Every lower-case string that is one slip away. */
export function* slipsOf(word: string): Generator<string> {
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    if (tail) yield head + tail.slice(1);
    if (tail.length > 1 && tail[0] !== tail[1]) yield head + tail[1] + tail[0] + tail.slice(2);
    for (const letter of "abcdefghijklmnopqrstuvwxyz") {
      yield head + letter + tail;
      if (tail && letter !== tail[0]) yield head + letter + tail.slice(1);
    }
  }
}

/** Among more words than this, trying every slip is quicker than comparing with each. */
const CROWD = 1_000;

/** Finds the words that are one slip from another. It holds only words long enough for that to mean something. */
export class Neighbourhood {
  static readonly SHORTEST = 5;
  /** One slip leaves the first two or the last two letters of such a word alone. */
  private readonly byEnd = new Map<string, string[]>();

  constructor(private readonly words: ReadonlySet<string>) {
    for (const word of words) {
      if (word.length < Neighbourhood.SHORTEST) continue;
      for (const end of ends(word)) append(this.byEnd, end, word);
    }
  }

  near(word: string): string[] {
    const groups = ends(word).map((end) => this.byEnd.get(end) ?? []);
    if (groups.some((group) => group.length > CROWD)) return [...slipsOf(word)].filter((slip) => this.words.has(slip));
    return groups.flatMap((group) => group.filter((other) => isOneSlipApart(word, other)));
  }
}

function ends(word: string): string[] {
  return [`${word.slice(0, 2)}-`, `-${word.slice(-2)}`];
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
