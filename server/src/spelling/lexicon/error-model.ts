// Its twin in training is models/training/misprint_train/lexicon/search.py.

import { GRAMS, IMPOSSIBLE, SYMBOLS, symbolAt } from "./alphabet";
import type { Trie } from "./trie";

/** Bounds on a search, in cost units. */
export interface Limits {
  readonly most: number;
  /** The greatest typing cost. */
  readonly reach: number;
  /** Typing cost plus rarity stays under this, and within `margin` of the least such sum. */
  readonly ceiling: number;
  readonly margin: number;
  /** So many first letters hold at most one typo, since the trie is widest there. */
  readonly careful: number;
}

interface Found {
  readonly node: number;
  readonly cost: number;
  readonly total: number;
}

/** Rows and columns of the table: enough for the longest word that is checked, with its ends and a possessive. */
const SIZE = 40;
const WORD_END = 1;
const ANY = -1;
/** Two word ends in a row, which no typo types. */
const NOTHING = SYMBOLS + 1;

/** An edit distance in which any string of up to two symbols may be typed for another, at a learned cost. */
export class ErrorModel {
  /** Row and column 1 stand after the start symbol. Only cells from `low` to `high` are in reach. */
  private readonly cells = new Int32Array(SIZE * SIZE);
  private readonly low = new Int32Array(SIZE);
  private readonly high = new Int32Array(SIZE);
  /** At `column × 3 + length`: the typed gram that starts there. */
  private readonly grams = new Int32Array(SIZE * 3);
  private end = 0;
  /** By typed gram and intended gram: the least cost of a typo whose intended pair starts with that gram. */
  private readonly begun = new Uint8Array(GRAMS * (SYMBOLS + 1)).fill(IMPOSSIBLE);

  /** `costs` is at `typed gram × GRAMS + intended gram`. */
  constructor(private readonly costs: Uint8Array) {
    for (let typed = 0; typed < GRAMS; typed++) {
      for (let first = 1; first <= SYMBOLS; first++) {
        const pairs = typed * GRAMS + first * SYMBOLS;
        let least = IMPOSSIBLE;
        for (let second = 1; second <= SYMBOLS; second++) least = Math.min(least, costs[pairs + second]);
        this.begun[typed * (SYMBOLS + 1) + first] = least;
      }
    }
  }

  cost(typed: string, intended: string): number {
    this.prepare(typed);
    for (let index = 0, before = WORD_END; index <= intended.length; index++) {
      const last = index < intended.length ? symbolAt(intended, index) + 1 : WORD_END;
      this.fillRow(index + 2, before, last, IMPOSSIBLE - 1, IMPOSSIBLE - 1);
      before = last;
    }
    return this.cells[(intended.length + 2) * SIZE + this.end];
  }

  /** The other keys that `typed` most likely stands for, with their typing costs. */
  nearest(trie: Trie, typed: string, limits: Limits): Map<string, number> {
    this.prepare(typed);
    let { found, ceiling } = this.walk(trie, { ...limits, careful: SIZE });
    // The best word is mostly one typo away, and bounds the search for those further off.
    if (limits.careful < typed.length) {
      found = this.walk(trie, { ...limits, ceiling: Math.min(limits.ceiling, ceiling + 1) }).found;
    }
    const close = found.filter(({ total }) => total < found[0].total + limits.margin);
    return new Map(close.map(({ node, cost }) => [trie.keyOf(node), cost]));
  }

  private walk(trie: Trie, { most, reach, ceiling, margin, careful }: Limits): { found: Found[]; ceiling: number } {
    const { symbol, depth, below, rarity, leastRarity } = trie;
    const path = new Int32Array(SIZE).fill(WORD_END);
    const found: Found[] = [];
    // By row: the grams that could follow it, as bits. Most nodes fail this test alone.
    const follows = new Int32Array(SIZE).fill(ANY);
    for (let node = 1; node < symbol.length; ) {
      const row = depth[node] + 1;
      const last = symbol[node] + 1;
      if ((follows[row - 1] & (1 << last)) === 0) {
        node += below[node] + 1;
        continue;
      }
      const allowed = Math.min(reach, ceiling - 1 - leastRarity[node]);
      const typosAfter = depth[node] > careful ? allowed : 0;
      path[row] = last;
      if (
        !this.fillRow(row, path[row - 1], last, allowed, typosAfter) &&
        !this.mayBegin(row, last, allowed, typosAfter)
      ) {
        node += below[node] + 1;
        continue;
      }
      const next = depth[node] <= careful ? this.matches(row) : ANY;
      if (rarity[node] !== IMPOSSIBLE && next & (1 << WORD_END)) {
        this.fillRow(row + 1, last, WORD_END, allowed, typosAfter);
        const cost = this.cells[(row + 1) * SIZE + this.end];
        const total = cost + rarity[node];
        if (cost > 0 && cost <= allowed && total < ceiling) {
          found.splice(found.findLastIndex((other) => other.total <= total) + 1, 0, { node, cost, total });
          found.length = Math.min(found.length, most);
          ceiling = Math.min(ceiling, total + margin, found.length === most ? found[most - 1].total : ceiling);
        }
      }
      follows[row] = depth[node] < careful ? next : ANY;
      node++;
    }
    return { found, ceiling };
  }

  /** The grams that go on from a row without a second typo. */
  private matches(row: number): number {
    if (this.cells[row * SIZE + row] === 0 || this.cells[(row - 1) * SIZE + row - 1] === 0) return ANY;
    let grams = 0;
    for (let column = this.low[row]; column <= this.high[row]; column++) grams |= 1 << this.grams[column * 3 + 1];
    return grams;
  }

  private prepare(typed: string): void {
    const symbols = [WORD_END, ...Array.from(typed, (_, index) => symbolAt(typed, index) + 1), WORD_END];
    this.end = symbols.length;
    for (let column = 0; column <= this.end; column++) {
      const [first, second] = [symbols[column], symbols[column + 1]];
      this.grams.set([0, first ?? NOTHING, second ? first * SYMBOLS + second : NOTHING], column * 3);
    }
    this.cells.fill(IMPOSSIBLE);
    this.cells[0] = 0;
    this.fillRow(1, 0, WORD_END, IMPOSSIBLE - 1, 0);
  }

  /**
   * Extends the intended string by the gram `last`, which follows `before`, and tells whether any cell is in reach.
   * Only cells that cost at most `typosAfter` may take a further typo.
   */
  private fillRow(row: number, before: number, last: number, reach: number, typosAfter: number): boolean {
    const { cells, grams, costs } = this;
    const own = row * SIZE;
    for (let column = this.low[row]; column <= this.high[row]; column++) cells[own + column] = IMPOSSIBLE;
    let low = SIZE;
    let high = -1;
    for (let back = Math.min(row, 2); back >= 0; back--) {
      const intended = back === 2 ? before * SYMBOLS + last : last * back;
      for (let column = back ? this.low[row - back] : low; column <= (back ? this.high[row - back] : high); column++) {
        const spent = cells[own - back * SIZE + column];
        const mayMistype = spent <= typosAfter;
        const longest = mayMistype ? 2 : back === 1 && grams[column * 3 + 1] === last ? 1 : 0;
        for (let length = mayMistype ? 0 : 1; length <= longest; length++) {
          const cost = spent + costs[grams[column * 3 + length] * GRAMS + intended];
          const next = column + length;
          if (cost <= reach && cost < cells[own + next]) {
            cells[own + next] = cost;
            if (next < low) low = next;
            if (next > high) high = next;
          }
        }
      }
    }
    this.low[row] = low;
    this.high[row] = high;
    return high >= 0;
  }

  /** Whether a typo over `last` and the letter after it could stay in reach. */
  private mayBegin(row: number, last: number, reach: number, typosAfter: number): boolean {
    for (let column = this.low[row - 1]; column <= this.high[row - 1]; column++) {
      const spent = this.cells[(row - 1) * SIZE + column];
      for (let length = 0; length < 3 && spent <= typosAfter; length++) {
        if (spent + this.begun[this.grams[column * 3 + length] * (SYMBOLS + 1) + last] <= reach) return true;
      }
    }
    return false;
  }
}
