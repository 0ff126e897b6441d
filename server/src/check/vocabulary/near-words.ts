import { append } from "../../text/group";

/** Whether one typo makes one word of the other: a letter added, left out or changed, or two neighbours swapped. */
export function isOneTypoApart(a: string, b: string): boolean {
  if (a.length > b.length) return isOneTypoApart(b, a);
  if (b.length - a.length > 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  if (a.length < b.length) return a.slice(at) === b.slice(at + 1);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  const rest = at + (swapped ? 2 : 1);
  return a.slice(rest) === b.slice(rest);
}

/** Every lower-case string that is one typo away. */
export function* typosOf(word: string): Generator<string> {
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

/** Among more words than this, trying every typo is quicker than comparing with each. */
const CROWD = 1_000;

/** Finds the words that are one typo from another. It holds only words long enough for that to mean something. */
export class NearWordIndex {
  static readonly SHORTEST = 5;
  /** One typo leaves the first two or the last two letters of such a word alone. */
  private readonly byEnd = new Map<string, string[]>();

  constructor(private readonly words: ReadonlySet<string>) {
    for (const word of words) {
      if (word.length < NearWordIndex.SHORTEST) continue;
      for (const end of ends(word)) append(this.byEnd, end, word);
    }
  }

  near(word: string): string[] {
    const groups = ends(word).map((end) => this.byEnd.get(end) ?? []);
    if (groups.some((group) => group.length > CROWD)) return [...typosOf(word)].filter((typo) => this.words.has(typo));
    return groups.flatMap((group) => group.filter((other) => isOneTypoApart(word, other)));
  }
}

function ends(word: string): string[] {
  return [`${word.slice(0, 2)}-`, `-${word.slice(-2)}`];
}
