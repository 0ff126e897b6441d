import { readFileSync } from "node:fs";
import type { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import { PLACEHOLDER } from "../../text/words";
import { tokenizerOf } from "../loading/tokenizer";

/** A longer run of characters is no word, and only its start is read. */
const LONGEST_WORD = 48;

/** The judge's subword tokens. */
export class JudgeTokens {
  readonly lineBreak: number;
  private readonly tokenizer: Tokenizer;
  private readonly cache = new LRUCache<string, number[]>({ max: 20_000 });

  constructor(path: string) {
    // Without its special tokens, "<|endoftext|>" in a document is text like any other.
    this.tokenizer = tokenizerOf({ ...JSON.parse(readFileSync(path, "utf8")), added_tokens: [] });
    [this.lineBreak] = this.ofWord("\n");
  }

  /** Any white space counts as one space before the next word, so that at the end counts for nothing. */
  of(text: string): number[] {
    return Array.from(text.matchAll(/(\s?)(\S+)/g)).flatMap(([, space, word]) =>
      this.ofWord((space && " ") + word.slice(0, LONGEST_WORD)),
    );
  }

  private ofWord(word: string): number[] {
    let ids = this.cache.get(word);
    if (!ids) {
      // The model never saw U+FFFC, but it knows what to make of a variable's name.
      const plain = word.replaceAll(PLACEHOLDER, "X").normalize();
      ids = this.tokenizer.encode(plain, { add_special_tokens: false }).ids;
      this.cache.set(word, ids);
    }
    return ids;
  }
}
