import { isLower } from "../../text/casing";
import { isSpelled, splitWords } from "../../text/words";
import { detach, memoize } from "../cache/memo";
import { spellingChoices } from "./spellings";
import type { WordFacts } from "./word-facts";
import { FUNCTION_WORDS } from "./word-shapes";

/** By a `SpellingChoice`'s key and way, with a line break between them: the way in which the word is usually written. */
export type RareSpellings = ReadonlyMap<string, string>;

/** For a `SpellingChoice`'s key, how often each way is used. */
export type WaysOfWriting = (key: string) => ReadonlyMap<string, number> | undefined;

/** The usual way is used at least this many times as often as a rare one. */
const USUAL = 3;
/** Counting stops growing here, which is well above a long book's vocabulary. */
const MOST_KEYS = 100_000;

/** How often a text writes each word in each way, and in how many places it has each pair of words. */
export class WordCounts {
  private readonly ways = new Map<string, Map<string, number>>();
  /** The keys that have several ways. */
  private readonly contested = new Set<string>();
  private readonly pairs = new Places();

  /** Without `countsWays`, it counts only pairs, and knows of no rare spelling. */
  constructor(
    private readonly wordFacts: WordFacts,
    private readonly countsWays = true,
  ) {}

  /** Counts a paragraph in, or with a `sign` of -1 out again. */
  count(text: string, sign: 1 | -1): void {
    const words = splitWords(text);
    const choices = this.countsWays ? spellingChoices(text, words, this.wordFacts) : [];
    for (const { key, way } of choices) this.countWay(key, way, sign);
    const texts = words.map((word) => word.text.toLowerCase());
    const telling = texts.map(isTelling);
    for (const [at, word] of texts.entries()) {
      if (telling[at] && telling[at - 1])
        this.pairs.count(`${texts[at - 1]} ${word}`, texts[at - 2], texts[at + 1], sign);
    }
  }

  /** How the texts together write each word. */
  static summed(texts: readonly WordCounts[]): WaysOfWriting {
    return memoize((key) => {
      let sum: Map<string, number> | undefined;
      for (const text of texts) {
        for (const [way, count] of text.ways.get(key) ?? []) {
          sum ??= new Map();
          add(sum, way, count);
        }
      }
      return sum;
    });
  }

  /** In how many different places two words, neither of them a small one, stand side by side. */
  timesTogether(first: string, second: string): number {
    return this.pairs.of(`${first} ${second}`.toLowerCase());
  }

  /** `others` are the counts of the other files of the same document. */
  rareSpellings(others?: WaysOfWriting): RareSpellings {
    const rare = new Map<string, string>();
    for (const key of others ? this.ways.keys() : this.contested) {
      const [own = new Map<string, number>(), theirs] = [this.ways.get(key), others?.(key)];
      if (own.size < 2 && (!theirs || (theirs.size === 1 && theirs.keys().next().value === own.keys().next().value)))
        continue;
      const total = (way: string) => (own.get(way) ?? 0) + (theirs?.get(way) ?? 0);
      const [usual] = [...own.keys(), ...(theirs?.keys() ?? [])].sort((a, b) => total(b) - total(a));
      // Only a lost capital is reported. A capital on a usually lower-case word is mostly meant, as in a title.
      if (key.startsWith("case ") && isLower(usual)) continue;
      for (const way of own.keys()) if (total(usual) >= USUAL * total(way)) rare.set(`${key}\n${way}`, usual);
    }
    return rare;
  }

  private countWay(key: string, way: string, count: number): void {
    let ways = this.ways.get(key);
    if (!ways && (count < 0 || this.ways.size >= MOST_KEYS)) return;
    if (!ways) {
      ways = new Map();
      this.ways.set(detach(key), ways);
    }
    add(ways, way, count);
    if (ways.size > 1) this.contested.add(key);
    else this.contested.delete(key);
    if (ways.size === 0) this.ways.delete(key);
  }
}

/** Counts texts by the different neighbours that they stand between, so that a copied sentence counts once. */
class Places {
  private readonly uses = new Map<string, number>();
  private readonly places = new Map<string, number>();

  count(text: string, before: string | undefined, after: string | undefined, sign: 1 | -1): void {
    const place = `${before} ${text} ${after}`;
    const wasKnown = this.uses.has(place);
    add(this.uses, place, sign);
    if (this.uses.has(place) !== wasKnown) add(this.places, text, sign);
  }

  of(text: string): number {
    return this.places.get(text) ?? 0;
  }
}

function isTelling(word: string): boolean {
  return word.length > 2 && !FUNCTION_WORDS.has(word) && isSpelled(word) && !word.includes("'");
}

function add(counts: Map<string, number>, key: string, count: number): void {
  const before = counts.get(key);
  const sum = (before ?? 0) + count;
  if (sum <= 0) counts.delete(key);
  else if (before !== undefined) counts.set(key, sum);
  else if (counts.size < MOST_KEYS) counts.set(detach(key), sum);
}
