// Its twin in training is models/training/misprint_train/lexicon/ngrams.py.

import { readFileSync } from "node:fs";
import { fingerprint, UNITS_PER_NAT } from "./alphabet";
import { arraysOf } from "./safetensors";

/** Added to a count and to what chance would make it, so that rare words say nothing either way. */
const SMOOTHING = 3;

function extended(run: number, word: string): number {
  const mixed = Math.imul(run ^ (run >>> 15), 0x2c1b3c6d) + fingerprint(Buffer.from(word).toString("latin1"));
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39);
}

/**
 * How often each run of one to three words occurs in the training text. The encoder judges a candidate mostly by its
 * first token, and these counts by the whole word.
 */
export class Ngrams {
  /** For each slot, a check byte and the log of a count. */
  private readonly table: Uint8Array;

  constructor(path: string) {
    this.table = arraysOf(readFileSync(path))("phrases");
  }

  /** In nats: how much more often than by chance `words` meet those around them. Their paragraph's ends count too. */
  affinity(before: readonly string[], words: readonly string[], after: readonly string[]): number {
    const lead = ["", ...before.slice(-2)].slice(-2);
    const text = [...lead, ...words, ...[...after.slice(0, 2), ""].slice(0, 2)].map((word) => word.toLowerCase());
    const count = (start: number, end: number) => this.count(text.slice(start, end));
    const lift = (start: number, end: number) => {
      const byChance = (count(start, end - 1) * count(start + 1, end)) / (count(start + 1, end - 1) + 1);
      return Math.log((count(start, end) + SMOOTHING) / (byChance + SMOOTHING));
    };
    let nats = 0;
    for (let at = lead.length; at < text.length; at++) {
      if (at <= lead.length + words.length) nats += lift(at - 1, at + 1);
      if (at > 1) nats += lift(at - 2, at + 1);
    }
    return nats;
  }

  /** Words in lower case. No words at all give the length of the training text. */
  count(words: readonly string[]): number {
    const hash = words.reduce(extended, 0);
    const slot = 2 * ((hash >>> 8) % (this.table.length / 2));
    const isHeld = this.table[slot] === (hash & 255) && this.table[slot + 1] > 0;
    return isHeld ? Math.exp((this.table[slot + 1] - 1) / UNITS_PER_NAT) : 0;
  }
}
