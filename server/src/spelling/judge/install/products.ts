// How each device multiplies by the 8-bit matrices.

import { type GraphWriter, TYPE } from "./onnx-writer";

export interface Products {
  /** Prepares states [rows, inputs] once, and gives what multiplies them by a matrix of the weights file. */
  of(states: string): (matrix: string) => string;
  /** Some columns of a matrix, in floats. */
  columns(matrix: string, indices: string): string;
}

/** Each token's states are rounded to 8 bits too, by a scale of their own. */
export function integerProducts(graph: GraphWriter): Products {
  const [last, zero] = [graph.integers(-1), graph.byte(128)];
  return {
    of(states) {
      const peak = graph.node("ReduceMax", [graph.node("Abs", [states]), last]);
      const step = graph.node("Mul", [graph.node("Max", [peak, graph.float(1e-20)]), graph.float(1 / 127)]);
      const steps = graph.node("Squeeze", [step, last]);
      const zeros = graph.node("Expand", [zero, graph.node("Shape", [steps])]);
      const bytes = graph.node("QuantizeLinear", [states, steps, zeros], { axis: 0 });
      return (matrix) => {
        const inputs = [bytes, graph.weight(matrix), graph.float(1), graph.weight(`${matrix}.scale`), zero];
        return graph.node("Mul", [graph.node("com.microsoft:MatMulIntegerToFloat", inputs), step]);
      };
    },
    columns(matrix, indices) {
      const bytes = graph.node("Gather", [graph.weight(matrix), indices], { axis: 1 });
      const scales = graph.node("Gather", [graph.weight(`${matrix}.scale`), indices]);
      return graph.node("Mul", [graph.node("Cast", [bytes], { to: TYPE.float }), scales]);
    },
  };
}

/** Products of 11,000 have been seen, and half precision ends at 65,504. So they are computed this many times smaller. */
const HEADROOM = 16;

/** Only the products are in half precision. The running state, the norms and attention keep the full range. */
export function halfProducts(graph: GraphWriter): Products {
  const cast = (value: string, to: number) => graph.node("Cast", [value], { to });
  const restored = (value: string) => graph.node("Mul", [cast(value, TYPE.float), graph.float(HEADROOM)]);
  const halves = new Map<string, string>();
  // The runtime folds these steps into one constant as the session starts.
  const half = (matrix: string) => {
    if (!halves.has(matrix)) {
      const scales = graph.node("Div", [graph.weight(`${matrix}.scale`), graph.float(HEADROOM)]);
      halves.set(matrix, cast(graph.node("Mul", [cast(graph.weight(matrix), TYPE.float), scales]), TYPE.half));
    }
    return halves.get(matrix) as string;
  };
  return {
    of(states) {
      const input = cast(states, TYPE.half);
      return (matrix) => restored(graph.node("MatMul", [input, half(matrix)]));
    },
    columns: (matrix, indices) => restored(graph.node("Gather", [half(matrix), indices], { axis: 1 })),
  };
}
