// Its twin in training is models/training/misprint_train/data/tokens.py.

import { readFileSync } from "node:fs";
import type { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import { PLACEHOLDER } from "../../text/words";
import { tokenizerOf } from "../loading/tokenizer";

const TOKENS_PER_WORD = 12;
/**
 * A word is cut to this length, so that a huge one cannot stall the tokenizer. The tokens that are kept cover far less.
 */
const LONGEST_TEXT = 256;

/** Subword tokens, word by word. */
export class Tokens {
  readonly start: number;
  readonly end: number;
  readonly pad: number;
  readonly mask: number;
  private readonly tokenizer: Tokenizer;
  private readonly cache = new LRUCache<string, number[]>({ max: 50_000 });

  constructor(path: string) {
    const definition = JSON.parse(readFileSync(path, "utf8"));
    // Most words are in the vocabulary whole, and merging their letters would only arrive there.
    this.tokenizer = tokenizerOf({ ...definition, model: { ...definition.model, ignore_merges: true } });
    const id = (token: string) => {
      const found = this.tokenizer.token_to_id(token);
      if (found === undefined) throw new Error(`${path} has no ${token} token`);
      return found;
    };
    [this.start, this.end, this.pad, this.mask] = ["<s>", "</s>", "<pad>", "<mask>"].map(id);
  }

  size(word: string, spaced: boolean): number {
    return this.of(word, spaced).length;
  }

  of(word: string, spaced: boolean): readonly number[] {
    // The encoder never saw U+FFFC, but it knows what to make of a variable's name.
    const text = (spaced ? " " : "") + (word === PLACEHOLDER ? "X" : word.slice(0, LONGEST_TEXT));
    let ids = this.cache.get(text);
    if (!ids) {
      // Asking the vocabulary spares most words the tokenizer's slow steps. There, "Ġ" stands for a space.
      const whole = /^ ?[a-z]+$/i.test(text) ? this.tokenizer.token_to_id(text.replace(" ", "Ġ")) : undefined;
      ids = whole ? [whole] : this.tokenizer.encode(text, { add_special_tokens: false }).ids.slice(0, TOKENS_PER_WORD);
      this.cache.set(text, ids);
    }
    return ids;
  }
}
