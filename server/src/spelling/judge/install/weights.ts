// Turns the published weights into ours. The arithmetic is plain, so every computer makes the same bytes.

import { arraysOf } from "../../lexicon/safetensors";
import { MOST_POSITIONS, SHAPE } from "../shape";
import { BLOCK, rotate, rotationMatrix } from "./rotation";
import { type PublishedLayer, passStartToken } from "./start-token";
import { type Arrays, safetensorsOf } from "./weights-file";

const LARGEST_WEIGHT = 127;

/** From the bytes of the published model.safetensors to those of our weights file. */
export function quantise(published: Buffer): Buffer {
  const { width, hidden, keyHeads, headWidth, startToken } = SHAPE;
  const bytesOf = arraysOf(published);
  const read = (name: string) => fromBfloat16(bytesOf(`model.${name}.weight`));
  const embeddings = read("embed_tokens");
  const start = Float64Array.from(embeddings.subarray(startToken * width, (startToken + 1) * width));
  const arrays: Arrays = {
    rotation: { data: rotationMatrix(), dims: [BLOCK, BLOCK] },
    cosines: ropeTable(Math.cos),
    sines: ropeTable(Math.sin),
    gain: { data: read("norm"), dims: [width] },
    // The mean adds the same to every token's logit, so only the look-up needs it, and the rest rounds more finely.
    meanToken: { data: takeOutMean(embeddings, width), dims: [width] },
    ...rounded("tokens", embeddings, width),
  };
  for (let index = 0; index < SHAPE.layers; index++) {
    const layer = readLayer((name) => read(`layers.${index}.${name}`));
    const { keys, values } = passStartToken(start, layer);
    // Values that are turned here reach the output matrix turned, at no cost in the graph.
    const turnedValue = transposed(rotate(transposed(layer.value, width)), keyHeads * headWidth);
    Object.assign(arrays, {
      [`${index}.startKeys`]: { data: keys, dims: [1, keyHeads, 1, headWidth] },
      [`${index}.startValues`]: { data: rotate(values), dims: [1, keyHeads, 1, headWidth] },
      [`${index}.attentionGain`]: { data: layer.attentionGain, dims: [width] },
      [`${index}.feedGain`]: { data: layer.feedGain, dims: [width] },
      ...rounded(`${index}.attention`, joined(layer.query, layer.key, turnedValue), width),
      ...rounded(`${index}.output`, layer.output, width),
      ...rounded(`${index}.gate`, layer.gate, width),
      ...rounded(`${index}.up`, layer.up, width),
      ...rounded(`${index}.down`, layer.down, hidden),
    });
  }
  return safetensorsOf(arrays);
}

function readLayer(read: (name: string) => Float32Array): PublishedLayer {
  return {
    attentionGain: read("input_layernorm"),
    query: read("self_attn.q_proj"),
    key: read("self_attn.k_proj"),
    value: read("self_attn.v_proj"),
    output: read("self_attn.o_proj"),
    feedGain: read("post_attention_layernorm"),
    gate: read("mlp.gate_proj"),
    up: read("mlp.up_proj"),
    down: read("mlp.down_proj"),
  };
}

/** A bfloat16 is the upper half of a float32. */
function fromBfloat16(bytes: Buffer): Float32Array {
  const bits = new Uint32Array(bytes.length / 2);
  for (let index = 0; index < bits.length; index++)
    bits[index] = (bytes[2 * index] << 16) | (bytes[2 * index + 1] << 24);
  return new Float32Array(bits.buffer);
}

/** Turns the matrix in place, and gives it in 8 bits with a column and a scale for each output. */
function rounded(name: string, matrix: Float32Array, inputs: number): Arrays {
  const outputs = matrix.length / inputs;
  const [weights, scales] = [new Int8Array(matrix.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const row = rotate(matrix.subarray(output * inputs, (output + 1) * inputs));
    let peak = 0;
    for (let input = 0; input < inputs; input++) peak = Math.max(peak, Math.abs(row[input]));
    scales[output] = peak / LARGEST_WEIGHT;
    for (let input = 0; input < inputs; input++)
      weights[input * outputs + output] = Math.floor(row[input] / scales[output] + 0.5);
  }
  return { [name]: { data: weights, dims: [inputs, outputs] }, [`${name}.scale`]: { data: scales, dims: [outputs] } };
}

/** Subtracts the mean row from every row, and gives it. */
function takeOutMean(matrix: Float32Array, columns: number): Float32Array {
  const sums = new Float64Array(columns);
  for (let index = 0; index < matrix.length; index++) sums[index % columns] += matrix[index];
  const mean = Float32Array.from(sums, (sum) => sum / (matrix.length / columns));
  for (let index = 0; index < matrix.length; index++) matrix[index] -= mean[index % columns];
  return mean;
}

function transposed(matrix: Float32Array, columns: number): Float32Array {
  const rows = matrix.length / columns;
  return matrix.map((_, index) => matrix[(index % rows) * columns + Math.floor(index / rows)]);
}

function joined(...matrices: Float32Array[]): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.concat(matrices.map(({ buffer }) => new Uint8Array(buffer)))).buffer);
}

/** For the rotary position embedding: a row for each position, and a column for each pair of a head's channels. */
function ropeTable(ofAngle: (angle: number) => number): Arrays[string] {
  const pairs = SHAPE.headWidth / 2;
  const data = Float32Array.from({ length: MOST_POSITIONS * pairs }, (_, index) =>
    ofAngle(Math.floor(index / pairs) * Math.fround(SHAPE.ropeBase ** (-(index % pairs) / pairs))),
  );
  return { data, dims: [MOST_POSITIONS, pairs] };
}
