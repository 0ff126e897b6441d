// Its twin in training is models/training/misprint_train/lexicon/lexicon.py.

import { readFileSync } from "node:fs";
import { isLower, isTitle, isUpper } from "../../text/casing";
import type { Dictionary, DictionaryDialect, LanguageClue } from "../dictionary";
import { ModelError } from "../model-error";
import { LONGEST_WORD } from "../spaced-words";
import { fingerprint, fold } from "./alphabet";
import { ErrorModel, type Limits } from "./error-model";
import { englishShare, languageClue } from "./language-clues";
import { arraysOf } from "./safetensors";
import { Trie } from "./trie";

const DIALECTS: Record<DictionaryDialect, number> = { us: 1, gb: 2, ca: 4 };
/** The bits of a form's `lists`: any dialect's usual word list, and the huge ones. */
export const STANDARD = 7;
export const HUGE = 8;
/** Among the listed fixes of a key: people write it for the words that it splits into. It is the key of the root. */
export const TWO_WORDS = "";
/** A possessive without an entry of its own is taken to be this many times rarer than its word. */
const POSSESSIVE_SHARE = 64;

/** The search around a known word. The file holds its results for the commonest keys. */
export const NEAR_WORD: Limits = { most: 7, reach: 80, ceiling: 184, margin: 80, careful: LONGEST_WORD };

/** One way to write a key. */
export interface Form {
  readonly text: string;
  readonly uses: number;
  readonly lists: number;
}

/** The huge lists also hold words that are mostly typos, so a word from them counts only if the training text uses it. */
function isOrdinary({ lists, uses }: Form): boolean {
  return (lists & STANDARD) !== 0 || ((lists & HUGE) !== 0 && uses >= 20);
}

/** Words with their frequencies, listed misspellings and the error model, read in place from a safetensors file. */
export class Lexicon implements Dictionary {
  readonly trie: Trie;
  /** The uses of all words. */
  readonly total: number;
  private readonly written;
  private readonly listed;
  private readonly near;
  private readonly costs: Uint8Array;
  private errorModel?: ErrorModel;

  static open(path: string): Lexicon {
    try {
      return new Lexicon(readFileSync(path));
    } catch (error) {
      throw new ModelError(`The model file ${path} is missing or damaged`, { cause: error });
    }
  }

  private constructor(file: Buffer) {
    const bytes = arraysOf(file);
    const numbers = (name: string) => new Uint32Array(file.buffer, bytes(name).byteOffset, bytes(name).length / 4);
    this.trie = new Trie(bytes("symbol"), bytes("depth"), numbers("below"), bytes("rarity"), bytes("least_rarity"));
    this.written = {
      first: numbers("first_form"),
      uses: numbers("form_uses"),
      lists: bytes("form_lists"),
      start: numbers("form_start"),
      text: bytes("form_text"),
    };
    this.listed = {
      print: numbers("listed_print"),
      node: numbers("listed_node"),
      cost: bytes("listed_cost"),
      sure: bytes("listed_sure"),
    };
    this.near = {
      key: numbers("near_key"),
      start: numbers("near_start"),
      node: numbers("near_node"),
      cost: bytes("near_cost"),
    };
    this.costs = bytes("costs");
    this.total = this.written.uses.reduce((sum, uses) => sum + uses, 0);
  }

  /** The ways to write a key, the commonest first. */
  forms(key: string): Form[] {
    const node = this.trie.find(key);
    if (node === 0 && key.endsWith("'s")) {
      return this.forms(key.slice(0, -2)).map(({ text, uses, lists }) => ({
        text: `${text}'s`,
        uses: Math.floor(uses / POSSESSIVE_SHARE),
        lists,
      }));
    }
    const { first, uses, lists, start, text } = this.written;
    const forms: Form[] = [];
    for (let form = first[node]; form < first[node + 1]; form++) {
      const own = start[form] < start[form + 1] ? text.toString("utf8", start[form], start[form + 1]) : key;
      forms.push({ text: own, uses: uses[form], lists: lists[form] });
    }
    return forms;
  }

  uses(key: string): number {
    const node = this.trie.find(key);
    if (node === 0) return key.endsWith("'s") ? this.forms(key).reduce((sum, form) => sum + form.uses, 0) : 0;
    let sum = 0;
    for (let form = this.written.first[node]; form < this.written.first[node + 1]; form++)
      sum += this.written.uses[form];
    return sum;
  }

  nearest(key: string, limits: Limits): Map<string, number> {
    const [row] = limits === NEAR_WORD ? rowsOf(this.near.key, this.trie.find(key)) : [];
    if (row === undefined) return this.errors().nearest(this.trie, key, limits);
    const { start, node, cost } = this.near;
    const nodes = node.subarray(start[row], start[row + 1]);
    return new Map(Array.from(nodes, (other, place) => [this.trie.keyOf(other), cost[start[row] + place]]));
  }

  typingCost(typed: string, intended: string): number {
    return this.errors().cost(typed, intended);
  }

  /** The keys that people wrote `key` for, with costs. */
  listedFixes(key: string): Map<string, number> {
    return new Map(this.listedRows(key).map((row) => [this.trie.keyOf(this.listed.node[row]), this.listed.cost[row]]));
  }

  knows(word: string): boolean {
    return this.formsFor(word).some(isOrdinary);
  }

  count(word: string): number {
    return this.uses(fold(word));
  }

  isMisspelling(word: string): boolean {
    return this.listedRows(fold(word)).some((row) => this.listed.sure[row]);
  }

  dialects(word: string): DictionaryDialect[] {
    const lists = this.formsFor(word).reduce((all, form) => all | form.lists, 0);
    return (Object.keys(DIALECTS) as DictionaryDialect[]).filter((dialect) => lists & DIALECTS[dialect]);
  }

  languageClue(word: string): LanguageClue {
    return languageClue(this, word);
  }

  englishShare(letters: string): number {
    return englishShare(this.trie, fold(letters));
  }

  /** The forms that `word` is, or is with added capitals. */
  private formsFor(word: string): Form[] {
    return this.forms(fold(word)).filter(
      ({ text }) =>
        text === word ||
        (isUpper(word) && text.toUpperCase() === word) ||
        (isTitle(word) && isLower(text) && text === word.toLowerCase()),
    );
  }

  private errors(): ErrorModel {
    this.errorModel ??= new ErrorModel(this.costs);
    return this.errorModel;
  }

  private listedRows(key: string): number[] {
    return rowsOf(this.listed.print, fingerprint(key));
  }
}

function rowsOf(sorted: Uint32Array, wanted: number): number[] {
  let row = 0;
  for (let end = sorted.length; row < end; ) {
    const middle = (row + end) >>> 1;
    if (sorted[middle] < wanted) row = middle + 1;
    else end = middle;
  }
  const rows: number[] = [];
  while (sorted[row] === wanted) rows.push(row++);
  return rows;
}
