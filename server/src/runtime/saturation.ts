import { GraphWriter, TYPE } from "../spelling/judge/install/onnx-writer";
import type { Network } from "../spelling/runtime";

/** Large enough for the kernel that real matrices get. */
const SIZE = 64;

/**
 * Whether this processor gets 8-bit products wrong. An x64 processor without VNNI adds each two products in 16 bits,
 * and stops at 32,767. Node does not name a processor's instructions, so the largest bytes are multiplied to see.
 */
export async function productsSaturate(open: (graph: Uint8Array) => Promise<Network>): Promise<boolean> {
  const graph = new GraphWriter();
  const bytes = graph.node("Cast", [graph.input("inputs", TYPE.int32, [SIZE, SIZE])], { to: TYPE.uint8 });
  const operands = [bytes, graph.filled(127, SIZE, SIZE), graph.float(1), graph.float(1)];
  graph.output("sums", graph.node("com.microsoft:MatMulIntegerToFloat", operands), [SIZE, SIZE]);
  const inputs = { data: new Int32Array(SIZE * SIZE).fill(255), dims: [SIZE, SIZE] };
  const { sums } = await (await open(graph.toBytes())).run({ inputs }, ["sums"]);
  return sums.data[0] !== SIZE * 255 * 127;
}
