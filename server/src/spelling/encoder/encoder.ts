import { LRUCache } from "lru-cache";
import { asTyped, CANDIDATE_FEATURES, type Candidate, describe, IN_CONTEXT, neighbours } from "../lexicon/candidates";
import type { Lexicon } from "../lexicon/lexicon";
import type { Network, Tensor } from "../runtime";
import { isChecked, isSpaced, type SpacedWord } from "../spaced-words";
import { logitsInRow, type WordLogits } from "../word-logits";
import { type Traits, traitsOf, WORD_FEATURES, wordFeatures } from "./features";
import { SLIP_FEATURES, slips } from "./slips";
import type { Tokens } from "./tokens";

/** Candidates as the ranker reads them. */
export interface CandidateInputs {
  readonly texts: readonly string[];
  /** The first and the last token of each. */
  readonly tokens: Int32Array;
  readonly features: Float32Array;
  readonly slips: Float32Array;
}

/** CandidateInputs for the words from `first` to `last` of a window, both included. */
export interface CandidateSpan {
  readonly first: number;
  readonly last: number;
  readonly options: CandidateInputs;
}

interface WordInputs {
  readonly traits: Traits;
  /** The word as typed, then its rivals. */
  readonly options: CandidateInputs;
}

/** Runs the network that the detector and the corrector share, on one window a call. */
export class Encoder {
  private readonly known = new LRUCache<string, WordInputs>({ max: 20_000 });

  constructor(
    readonly lexicon: Lexicon,
    readonly tokens: Tokens,
    private readonly network: Network,
  ) {}

  get tokenCounter(): Tokens {
    return this.tokens;
  }

  async logits(window: readonly SpacedWord[], judged: readonly number[], grammar = false): Promise<WordLogits[]> {
    const choices = judged.map((index) => this.withRivals(window, index));
    const outputs = await this.read(window, choices, grammar ? ["verdicts", "grammar"] : ["verdicts"]);
    return judged.map((_, row) => logitsInRow(outputs, row));
  }

  /** The choice that the detector makes for a word: itself, or one of its rivals. */
  withRivals(window: readonly SpacedWord[], index: number): CandidateSpan {
    return { first: index, last: index, options: this.wordInputs(window, index).options };
  }

  /** An empty text stands for "none of these". */
  options(candidates: readonly (Candidate | "")[], typed: string, spaced: boolean): CandidateInputs {
    const tokens = new Int32Array(candidates.length * 2).fill(this.tokens.pad);
    const features = new Float32Array(candidates.length * CANDIDATE_FEATURES);
    const slipped = new Float32Array(candidates.length * SLIP_FEATURES);
    candidates.forEach((candidate, index) => {
      if (candidate === "") {
        features[(index + 1) * CANDIDATE_FEATURES - 1] = 1;
      } else {
        const ids = this.tokens.of(candidate.text, spaced);
        tokens.set([ids[0], ids[ids.length - 1]], index * 2);
        features.set(describe(this.lexicon, candidate, typed, ids.length), index * CANDIDATE_FEATURES);
        slipped.set(slips(typed.replaceAll(" ", ""), candidate.text.replaceAll(" ", "")), index * SLIP_FEATURES);
      }
    });
    const texts = candidates.map((candidate) => (candidate === "" ? "" : candidate.text));
    return { texts, tokens, features, slips: slipped };
  }

  /** The word at `masked` is hidden from the network. */
  read(window: readonly SpacedWord[], choices: readonly CandidateSpan[], outputs: string[], masked = -1) {
    return this.network.run(this.inputs(window, choices, masked), outputs);
  }

  inputs(window: readonly SpacedWord[], choices: readonly CandidateSpan[], masked = -1): Record<string, Tensor> {
    const traits = window.map((_, index) => this.wordInputs(window, index).traits);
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
    const bounds = Int32Array.from(choices.flatMap(({ first, last }) => [starts[first], starts[last + 1] - 1]));
    return {
      tokens: { data: Int32Array.from(ids), dims: [1, ids.length] },
      features: { data: features, dims: [1, ids.length, WORD_FEATURES] },
      bounds: { data: bounds, dims: [choices.length, 2] },
      ...candidateInputs(window, choices),
    };
  }

  private wordInputs(window: readonly SpacedWord[], index: number): WordInputs {
    const [{ text }, spaced] = [window[index], isSpaced(window, index)];
    const name = spaced ? ` ${text}` : text;
    let known = this.known.get(name);
    if (!known) {
      const candidates = isChecked(text) ? [asTyped(this.lexicon, text), ...neighbours(this.lexicon, text)] : [];
      const traits = traitsOf(this.lexicon, text, candidates.slice(1));
      known = { traits, options: this.options(candidates, text, spaced) };
      if (text.length < 100) this.known.set(name, known);
    }
    return known;
  }
}

function candidateInputs(window: readonly SpacedWord[], choices: readonly CandidateSpan[]): Record<string, Tensor> {
  const context = new Set(window.map(({ text }) => text));
  // The graph looks at the first rival, so there has to be a place for one.
  const width = Math.max(2, ...choices.map(({ options }) => options.texts.length));
  const tokens = new Int32Array(choices.length * width * 2);
  const features = new Float32Array(choices.length * width * CANDIDATE_FEATURES);
  const slipped = new Float32Array(choices.length * width * SLIP_FEATURES);
  choices.forEach(({ first, last, options }, row) => {
    slipped.set(options.slips, row * width * SLIP_FEATURES);
    tokens.set(options.tokens, row * width * 2);
    features.set(options.features, row * width * CANDIDATE_FEATURES);
    options.texts.forEach((text, place) => {
      const isTyped = first === last && text === window[first].text;
      if (!isTyped && context.has(text)) features[(row * width + place) * CANDIDATE_FEATURES + IN_CONTEXT] = 1;
    });
  });
  return {
    candidate_tokens: { data: tokens, dims: [choices.length, width, 2] },
    candidate_features: { data: features, dims: [choices.length, width, CANDIDATE_FEATURES] },
    // A graph need not take this input.
    candidate_slips: { data: slipped, dims: [choices.length, width, SLIP_FEATURES] },
  };
}
