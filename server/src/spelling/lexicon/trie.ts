// Its twin in training is models/training/misprint_train/lexicon/search.py.

import { ALPHABET, IMPOSSIBLE, symbolAt } from "./alphabet";

/** The lexicon's keys. Nodes lie in preorder, and node 0 is the root. */
export class Trie {
  constructor(
    readonly symbol: Uint8Array,
    readonly depth: Uint8Array,
    /** How many descendants a node has. */
    readonly below: Uint32Array,
    /** The cost of the key that ends at a node; IMPOSSIBLE where none does. */
    readonly rarity: Uint8Array,
    readonly leastRarity: Uint8Array,
  ) {}

  /** The node of a key, or 0. */
  find(key: string): number {
    const node = this.descend(key);
    return this.rarity[node] === IMPOSSIBLE ? 0 : node;
  }

  /** The cost of a whole key, or else the least of any key that begins so. */
  rarityOf(key: string, isWhole: boolean): number {
    const node = this.descend(key);
    return node === 0 ? IMPOSSIBLE : (isWhole ? this.rarity : this.leastRarity)[node];
  }

  keyOf(target: number): string {
    let key = "";
    for (let node = 0; node < target; key += ALPHABET[this.symbol[node]]) {
      for (node++; node + this.below[node] < target; ) node += this.below[node] + 1;
    }
    return key;
  }

  /** At `start × longest + length - 1`: the rarity of each stretch of `text` that is a key. */
  rarities(text: string, longest: number): Uint8Array {
    const table = new Uint8Array(text.length * longest).fill(IMPOSSIBLE);
    for (let start = 0; start < text.length; start++) {
      for (let offset = 0, node = 0; offset < longest && start + offset < text.length; offset++) {
        node = this.child(node, symbolAt(text, start + offset));
        if (node === 0) break;
        table[start * longest + offset] = this.rarity[node];
      }
    }
    return table;
  }

  private descend(key: string): number {
    let node = 0;
    for (let index = 0; index < key.length; index++) {
      node = this.child(node, symbolAt(key, index));
      if (node === 0) break;
    }
    return node;
  }

  private child(node: number, symbol: number): number {
    const last = node + this.below[node];
    for (let child = node + 1; child <= last; child += this.below[child] + 1) {
      if (this.symbol[child] === symbol) return child;
    }
    return 0;
  }
}
