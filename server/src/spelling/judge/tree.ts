import type { Network } from "../runtime";
import { SHAPE } from "./shape";

/** Added to an attention score, it hides that token. */
const HIDDEN = -1e9;
/** A GPU gets sizes that are multiples of this, so that it prepares itself for few shapes. */
const GPU_STEP = 32;

interface TreeNode {
  readonly token: number;
  readonly parent?: TreeNode;
  readonly position: number;
  /** Its row in the network's input. */
  readonly index: number;
  readonly children: Map<number, TreeNode>;
}

/** Runs of tokens that are read in one pass. Their common beginnings are read once, and no run sees another's tokens. */
export class TokenTree {
  private readonly start: TreeNode = { token: SHAPE.startToken, position: 0, index: -1, children: new Map() };
  private readonly nodes: TreeNode[] = [];
  /** The nodes whose successors are asked about, each with its number among those. */
  private readonly rows = new Map<TreeNode, number>();
  private readonly targets: number[] = [];

  /** How many tokens the network has to read. */
  get size(): number {
    return this.nodes.length;
  }

  /** Asks how likely `tokens` are after `context`, which is not empty. The result picks that out of what `run` gives. */
  ask(context: readonly number[], tokens: readonly number[]): (logs: ArrayLike<number>) => number {
    const first = this.targets.length;
    let node = context.slice(0, -1).reduce((parent, token) => this.child(parent, token), this.start);
    for (const [step, token] of tokens.entries()) {
      node = this.child(node, step === 0 ? context[context.length - 1] : tokens[step - 1]);
      const row = this.rows.get(node) ?? this.rows.size;
      this.rows.set(node, row);
      this.targets.push(row * SHAPE.vocabulary + token);
    }
    return (logs) => tokens.reduce((sum, _, step) => sum + logs[first + step], 0);
  }

  /** The log probability of each token that was asked about. `writeNetwork` describes the inputs. */
  async run(network: Network): Promise<ArrayLike<number>> {
    if (this.targets.length === 0) return [];
    const step = network.wantsFixedShapes ? GPU_STEP : 1;
    const padded = (values: readonly number[]) => {
      const data = new Int32Array(Math.ceil(values.length / step) * step);
      data.set(values);
      return { data, dims: [data.length] };
    };
    const tokens = padded(this.nodes.map(({ token }) => token));
    const inputs = {
      ids: tokens,
      positions: padded(this.nodes.map(({ position }) => position)),
      bias: this.bias(tokens.data.length),
      rows: padded(Array.from(this.rows.keys(), ({ index }) => index)),
      targets: padded(this.targets),
    };
    return (await network.run(inputs, ["logs"])).logs.data;
  }

  private bias(size: number) {
    const data = new Float32Array(size * (1 + size)).fill(HIDDEN);
    for (let row = 0; row < size; row++)
      for (let seen: TreeNode | undefined = this.nodes[row] ?? this.start; seen; seen = seen.parent)
        data[row * (1 + size) + 1 + seen.index] = 0;
    return { data, dims: [size, 1 + size] };
  }

  private child(parent: TreeNode, token: number): TreeNode {
    let node = parent.children.get(token);
    if (!node) {
      node = { token, parent, position: parent.position + 1, index: this.nodes.length, children: new Map() };
      this.nodes.push(node);
      parent.children.set(token, node);
    }
    return node;
  }
}
