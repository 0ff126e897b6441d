// Lays windows side by side in rows, as the inputs of one call.

import { CANDIDATE_FEATURES, IN_CONTEXT } from "../lexicon/candidates";
import type { Tensor } from "../runtime";
import { WORD_FEATURES } from "./features";
import { TYPO_FEATURES } from "./typo-features";
import type { EncodedSpan, EncodedWindow } from "./window-inputs";

export const ROW_LENGTH = 128;

/** The sizes that a call is padded to. Without one, it is as large as what it holds. */
export interface CallShape {
  readonly rows?: number;
  readonly length?: number;
  readonly spans?: number;
  readonly candidates?: number;
}

/** The indexes of the windows in each row. The longest are placed first, each in the first row that has room. */
export function fillRows(lengths: readonly number[]): number[][] {
  const rows: { free: number; members: number[] }[] = [];
  for (const index of [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    const row = rows.find(({ free }) => free >= lengths[index]) ?? { free: ROW_LENGTH, members: [] };
    if (row.members.push(index) === 1) rows.push(row);
    row.free -= lengths[index];
  }
  return rows.map(({ members }) => members);
}

/** `spans` are in the order of the outputs' rows, and the first `ranked` of them have their candidates scored. */
export function callInputs(
  rows: readonly (readonly EncodedWindow[])[],
  spans: readonly EncodedSpan[],
  ranked: number,
  shape: CallShape = {},
): Record<string, Tensor> {
  const filled = rows.map((row) => row.reduce((sum, { tokens }) => sum + tokens.length, 0));
  const dims = [shape.rows ?? rows.length, shape.length ?? Math.max(...filled)];
  // Position 0 starts a window, so each token of padding forms a window of its own and affects no other.
  const [tokens, positions] = [new Int32Array(dims[0] * dims[1]), new Int32Array(dims[0] * dims[1])];
  const features = new Float32Array(tokens.length * WORD_FEATURES);
  const offsets = new Map<EncodedWindow, number>();
  rows.forEach((row, index) => {
    let offset = index * dims[1];
    for (const window of row) {
      offsets.set(window, offset);
      tokens.set(window.tokens, offset);
      features.set(window.features, offset * WORD_FEATURES);
      for (let position = 0; position < window.tokens.length; position++) positions[offset++] = position;
    }
  });
  const bounds = new Int32Array(2 * (shape.spans ?? spans.length));
  spans.forEach(({ window, first, last }, index) => {
    const offset = offsets.get(window) ?? 0;
    bounds[2 * index] = offset + window.starts[first];
    bounds[2 * index + 1] = offset + window.starts[last + 1] - 1;
  });
  return {
    tokens: { data: tokens, dims },
    positions: { data: positions, dims },
    features: { data: features, dims: [...dims, WORD_FEATURES] },
    bounds: { data: bounds, dims: [bounds.length / 2, 2] },
    ...candidateInputs(spans.slice(0, ranked), shape),
  };
}

function candidateInputs(spans: readonly EncodedSpan[], shape: CallShape): Record<string, Tensor> {
  const count = shape.spans ?? spans.length;
  // The graph looks at the first rival, so there has to be a place for one.
  const width = shape.candidates ?? Math.max(2, ...spans.map(({ options }) => options.texts.length));
  const tokens = new Int32Array(count * width * 2);
  const features = new Float32Array(count * width * CANDIDATE_FEATURES);
  const typos = new Float32Array(count * width * TYPO_FEATURES);
  spans.forEach(({ window, first, last, options }, row) => {
    typos.set(options.typos, row * width * TYPO_FEATURES);
    tokens.set(options.tokens, row * width * 2);
    features.set(options.features, row * width * CANDIDATE_FEATURES);
    options.texts.forEach((text, place) => {
      const isTyped = first === last && text === window.texts[first];
      if (!isTyped && window.texts.includes(text))
        features[(row * width + place) * CANDIDATE_FEATURES + IN_CONTEXT] = 1;
    });
  });
  return {
    candidate_tokens: { data: tokens, dims: [count, width, 2] },
    candidate_features: { data: features, dims: [count, width, CANDIDATE_FEATURES] },
    // Not every graph takes this input.
    candidate_slips: { data: typos, dims: [count, width, TYPO_FEATURES] },
  };
}
