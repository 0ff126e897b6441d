// Turns words and their candidates into the numbers that the encoder reads.
// Its twin in training is models/training/misprint_train/data/windows.py.

import { LRUCache } from "lru-cache";
import { asTyped, CANDIDATE_FEATURES, type Candidate, describe, neighbours } from "../lexicon/candidates";
import type { Lexicon } from "../lexicon/lexicon";
import { isChecked, isSpaced, type SpacedWord } from "../spaced-words";
import { type Traits, traitsOf, WORD_FEATURES, wordFeatures } from "./features";
import type { Tokens } from "./tokens";
import { TYPO_FEATURES, typoFeatures } from "./typo-features";

/** Candidates as the ranker reads them. */
export interface CandidateInputs {
  readonly texts: readonly string[];
  /** The first and the last token of each. */
  readonly tokens: Int32Array;
  readonly features: Float32Array;
  readonly typos: Float32Array;
}

/** CandidateInputs for the words from `first` to `last` of a window, both included. */
export interface CandidateSpan {
  readonly first: number;
  readonly last: number;
  readonly options: CandidateInputs;
}

export interface EncodedWindow {
  readonly texts: readonly string[];
  /** The window's tokens, including the special ones at its start and its end. */
  readonly tokens: readonly number[];
  readonly features: Float32Array;
  /** Each word's first token, and then the window's last. */
  readonly starts: readonly number[];
  /** The choice that the detector makes for each word: itself, or one of its rivals. */
  readonly options: readonly CandidateInputs[];
}

export interface EncodedSpan extends CandidateSpan {
  readonly window: EncodedWindow;
}

interface WordInputs {
  readonly traits: Traits;
  /** The word as typed, then its rivals. */
  readonly options: CandidateInputs;
}

/** Serves all networks with the same lexicon and tokenizer, and remembers what it found for each word. */
export class WindowInputs {
  /** How many words are remembered. Each takes about 3 kB. */
  private readonly known = new LRUCache<string, WordInputs>({ max: 10_000 });

  constructor(
    readonly lexicon: Lexicon,
    readonly tokens: Tokens,
  ) {}

  /** An empty text stands for "none of these". */
  options(candidates: readonly (Candidate | "")[], typed: string, spaced: boolean): CandidateInputs {
    const tokens = new Int32Array(candidates.length * 2).fill(this.tokens.pad);
    const features = new Float32Array(candidates.length * CANDIDATE_FEATURES);
    const typos = new Float32Array(candidates.length * TYPO_FEATURES);
    candidates.forEach((candidate, index) => {
      if (candidate === "") {
        features[(index + 1) * CANDIDATE_FEATURES - 1] = 1;
      } else {
        const ids = this.tokens.of(candidate.text, spaced);
        tokens.set([ids[0], ids[ids.length - 1]], index * 2);
        features.set(describe(this.lexicon, candidate, typed, ids.length), index * CANDIDATE_FEATURES);
        typos.set(typoFeatures(typed.replaceAll(" ", ""), candidate.text.replaceAll(" ", "")), index * TYPO_FEATURES);
      }
    });
    const texts = candidates.map((candidate) => (candidate === "" ? "" : candidate.text));
    return { texts, tokens, features, typos };
  }

  length(window: readonly SpacedWord[]): number {
    return window.reduce((sum, { text }, index) => sum + this.tokens.size(text, isSpaced(window, index)), 2);
  }

  /** The word at `masked` is hidden from the network. */
  encode(window: readonly SpacedWord[], masked = -1): EncodedWindow {
    const words = window.map((_, index) => this.wordInputs(window, index));
    const [traits, options] = [words.map((word) => word.traits), words.map((word) => word.options)];
    const rows = wordFeatures(this.lexicon, window, traits);
    const ids = [this.tokens.start];
    const starts: number[] = [];
    window.forEach(({ text }, index) => {
      starts.push(ids.length);
      ids.push(...(index === masked ? [this.tokens.mask] : this.tokens.of(text, isSpaced(window, index))));
    });
    starts.push(ids.length);
    ids.push(this.tokens.end);
    const features = new Float32Array(ids.length * WORD_FEATURES);
    rows.forEach((row, index) => {
      if (index === masked) features[(starts[index] + 1) * WORD_FEATURES - 1] = 1;
      else for (let token = starts[index]; token < starts[index + 1]; token++) features.set(row, token * WORD_FEATURES);
    });
    return { texts: window.map(({ text }) => text), tokens: ids, features, starts, options };
  }

  private wordInputs(window: readonly SpacedWord[], index: number): WordInputs {
    const [{ text }, spaced] = [window[index], isSpaced(window, index)];
    const name = spaced ? ` ${text}` : text;
    let known = this.known.get(name);
    if (!known) {
      const candidates = isChecked(text) ? [asTyped(this.lexicon, text), ...neighbours(this.lexicon, text)] : [];
      const traits = traitsOf(this.lexicon, text, candidates.slice(1));
      known = { traits, options: this.options(candidates, text, spaced) };
      // Numbers seldom recur, and cost no search.
      if (text.length < 100 && !/\d/.test(text)) this.known.set(name, known);
    }
    return known;
  }
}
