import { SHAPE } from "../shape";
import { type Dims, type GraphWriter, TYPE } from "./onnx-writer";
import type { Products } from "./products";
import { BLOCK } from "./rotation";

const { width, hidden, heads, keyHeads, headWidth } = SHAPE;
const HEADS_FIRST = { perm: [0, 2, 1, 3] };

/**
 * Writes the judge's network. It reads a tree of tokens without the start token, which is built in:
 *
 * - `ids` and `positions` [tokens].
 * - `bias` [tokens, 1 + tokens] is 0 where a token sees the start token or another, and far below where it does not.
 * - `rows` [rows] are the tokens whose successors are asked about.
 * - `targets` [targets] are indices into the flattened [rows, vocabulary], and `logs` are their log probabilities.
 */
export function writeNetwork(graph: GraphWriter, products: Products): void {
  const tokens = graph.input("ids", TYPE.int32, ["tokens"]);
  const places = graph.node("Unsqueeze", [graph.input("positions", TYPE.int32, ["tokens"]), graph.integers(0)]);
  const positions = graph.node("Cast", [places], { to: TYPE.int64 });
  const oneBias = graph.input("bias", TYPE.float, ["tokens", "seen"]);
  // The heads that share their keys are stacked as rows of one product.
  const bias = graph.sized(graph.node("Concat", Array(heads / keyHeads).fill(oneBias), { axis: 0 }), [
    "queries",
    "seen",
  ]);
  const rows = graph.input("rows", TYPE.int32, ["rows"]);
  const targets = graph.input("targets", TYPE.int32, ["targets"]);

  const reshape = (value: string, ...dims: Dims) => {
    const sizes = dims.map((size) => (typeof size === "string" ? -1 : size));
    return graph.sized(graph.node("Reshape", [value, graph.integers(...sizes)]), dims);
  };
  // In a shape, 0 keeps the size that was there.
  const rotate = (states: string, size: number) => {
    const blocks = graph.node("Reshape", [states, graph.integers(0, size / BLOCK, BLOCK)]);
    return graph.node("Reshape", [graph.node("MatMul", [blocks, graph.weight("rotation")]), graph.integers(0, size)]);
  };
  const afterStart = (start: string, own: string) =>
    graph.sized(graph.node("Concat", [graph.weight(start), own], { axis: 2 }), [1, keyHeads, "seen", headWidth]);
  const normalise = (states: string, gain: string) => {
    const attributes = { axis: -1, epsilon: { float: SHAPE.normEpsilon } };
    return rotate(graph.node("SimplifiedLayerNormalization", [states, graph.weight(gain)], attributes), width);
  };
  const withPositions = (value: string) =>
    graph.node("com.microsoft:RotaryEmbedding", [value, positions, graph.weight("cosines"), graph.weight("sines")]);

  const attention = (states: string, layer: number) => {
    const projected = products.of(normalise(states, `${layer}.attentionGain`))(`${layer}.attention`);
    const byHead = graph.node(
      "Transpose",
      [reshape(projected, 1, "tokens", heads + 2 * keyHeads, headWidth)],
      HEADS_FIRST,
    );
    const sizes = graph.integers(heads, keyHeads, keyHeads);
    const [ownQueries, ownKeys, ownValues] = graph.nodeWithOutputs(3, "Split", [byHead, sizes], { axis: 1 });
    const queries = reshape(withPositions(ownQueries), 1, keyHeads, "queries", headWidth);
    const keys = afterStart(`${layer}.startKeys`, withPositions(ownKeys));
    const values = afterStart(`${layer}.startValues`, ownValues);
    const agreement = graph.node("MatMul", [queries, graph.node("Transpose", [keys], { perm: [0, 1, 3, 2] })]);
    const scores = graph.node("Add", [graph.node("Mul", [agreement, graph.float(headWidth ** -0.5)]), bias]);
    const attended = graph.node("MatMul", [graph.node("Softmax", [scores]), values]);
    const byToken = graph.node("Transpose", [reshape(attended, 1, heads, "tokens", headWidth)], HEADS_FIRST);
    return products.of(reshape(byToken, "tokens", width))(`${layer}.output`);
  };

  const feedForward = (states: string, layer: number) => {
    const times = products.of(normalise(states, `${layer}.feedGain`));
    const gate = times(`${layer}.gate`);
    const gated = graph.node("Mul", [graph.node("Mul", [gate, graph.node("Sigmoid", [gate])]), times(`${layer}.up`)]);
    return products.of(rotate(gated, hidden))(`${layer}.down`);
  };

  const embedded = graph.node("Transpose", [products.columns("tokens", tokens)], { perm: [1, 0] });
  let states = graph.node("Add", [rotate(embedded, width), graph.weight("meanToken")]);
  for (let layer = 0; layer < SHAPE.layers; layer++) {
    states = graph.node("Add", [states, attention(states, layer)]);
    // After the last attention, no token matters to another.
    if (layer === SHAPE.layers - 1) states = graph.node("Gather", [states, rows]);
    states = graph.node("Add", [states, feedForward(states, layer)]);
  }
  const logits = products.of(normalise(states, "gain"))("tokens");
  // WebGPU has no LogSoftmax. A float holds chances down to 87 nats below certainty, and smaller ones count as that.
  const chances = graph.node("Gather", [reshape(graph.node("Softmax", [logits]), "chances"), targets]);
  graph.output("logs", graph.node("Log", [graph.node("Max", [chances, graph.float(2 ** -126)])]), ["targets"]);
}
