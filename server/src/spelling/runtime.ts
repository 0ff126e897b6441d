/** Row-major values with their shape. */
export interface Tensor {
  readonly data: Float32Array | Int32Array;
  readonly dims: readonly number[];
}

/** One network, as absolute paths of ONNX graphs. Their weights lie beside them as external data. */
export interface Graph {
  readonly cpu: string;
  /** The same network in operators that GPUs have; absent where it always runs on the CPU. */
  readonly gpu?: string;
}

export interface Network {
  /**
   * Whether each new shape of input is slow at first, as on a GPU, so that calls should be padded to a few fixed
   * shapes.
   */
  readonly wantsFixedShapes?: boolean;
  /** Computes the named outputs. */
  run(inputs: Readonly<Record<string, Tensor>>, outputs: readonly string[]): Promise<Record<string, Tensor>>;
}

/** Whatever runs the networks. */
export interface Runtime {
  open(graph: Graph): Promise<Network>;
}
