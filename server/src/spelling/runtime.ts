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
  /** Whether its device prepares itself anew for each shape of input, as a GPU does. */
  readonly wantsFixedShapes?: boolean;
  /** Computes the named outputs. */
  run(inputs: Readonly<Record<string, Tensor>>, outputs: readonly string[]): Promise<Record<string, Tensor>>;
}

/** Whatever runs the networks. */
export interface Runtime {
  open(graph: Graph): Promise<Network>;
}
