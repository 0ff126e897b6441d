// The start token's activations reach 20,000, where all other tokens' stay in the hundreds. Rounding them causes most of
// the error of 8 bits, and their squares overflow half precision. But that token sees nothing before it, so its keys
// and values are the same for every text. They are computed here, once and exactly, and the graphs never run it.

import { SHAPE } from "../shape";

/** One layer as published. A matrix has a row for each of its outputs. */
export interface PublishedLayer {
  readonly attentionGain: Float32Array;
  readonly query: Float32Array;
  readonly key: Float32Array;
  readonly value: Float32Array;
  readonly output: Float32Array;
  readonly feedGain: Float32Array;
  readonly gate: Float32Array;
  readonly up: Float32Array;
  readonly down: Float32Array;
}

/** Takes the start token's state through a layer, in place, and gives its keys and values there. */
export function passStartToken(
  state: Float64Array,
  layer: PublishedLayer,
): { keys: Float32Array; values: Float32Array } {
  const { width, heads, keyHeads, headWidth } = SHAPE;
  const input = normalised(state, layer.attentionGain);
  const [keys, values] = [product(layer.key, input), product(layer.value, input)];
  // A token that sees only itself gets its own values back, in each of the heads that share them.
  const attended = Float64Array.from({ length: width }, (_, channel) => {
    const keyHead = Math.floor(channel / headWidth / (heads / keyHeads));
    return values[keyHead * headWidth + (channel % headWidth)];
  });
  add(state, product(layer.output, attended));
  const feed = normalised(state, layer.feedGain);
  const up = product(layer.up, feed);
  const gated = product(layer.gate, feed).map((gate, channel) => (gate / (1 + Math.exp(-gate))) * up[channel]);
  add(state, product(layer.down, gated));
  return { keys: Float32Array.from(keys), values: Float32Array.from(values) };
}

function normalised(state: Float64Array, gain: Float32Array): Float64Array {
  const size = Math.sqrt(state.reduce((sum, value) => sum + value * value, 0) / state.length + SHAPE.normEpsilon);
  return state.map((value, channel) => (value / size) * gain[channel]);
}

function product(matrix: Float32Array, input: Float64Array): Float64Array {
  const result = new Float64Array(matrix.length / input.length);
  for (let row = 0; row < result.length; row++) {
    let sum = 0;
    for (let column = 0; column < input.length; column++) sum += matrix[row * input.length + column] * input[column];
    result[row] = sum;
  }
  return result;
}

function add(state: Float64Array, change: Float64Array): void {
  for (const [channel, value] of change.entries()) state[channel] += value;
}
