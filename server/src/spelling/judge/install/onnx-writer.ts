// Writes the few kinds of message that our own graphs need. The field numbers are those of onnx.proto.

import type { StoredArray } from "./weights-file";

/** Of `TensorProto.DataType`. */
export const TYPE = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7, half: 10 } as const;

/** A bare number is an integer. */
type NodeAttributes = Readonly<Record<string, number | readonly number[] | { readonly float: number }>>;

/** A size that varies is given by a name. */
export type Dims = readonly (number | string)[];

const IR_VERSION = 9;
const OPERATOR_SETS = { "": 20, "com.microsoft": 1 };

/** A graph under construction. Values are known by their names, which the methods take and give. */
export class GraphWriter {
  private readonly fields: Buffer[] = [];
  private readonly constants = new Set<string>();
  private count = 0;

  constructor(
    private readonly weightsFile = "",
    private readonly arrays: ReadonlyMap<string, StoredArray> = new Map(),
  ) {}

  input(name: string, type: number, dims: Dims): string {
    this.fields.push(valueInfo(11, name, type, dims));
    return name;
  }

  output(name: string, value: string, dims: Dims): void {
    this.fields.push(message(1, text(1, value), text(2, name), text(4, "Identity")));
    this.fields.push(valueInfo(12, name, TYPE.float, dims));
  }

  /**
   * States the sizes of a float value that the runtime cannot infer. It reuses memory only between values that it knows
   * to be of one size, and its search for those takes seconds when most are unknown.
   */
  sized(value: string, dims: Dims): string {
    this.fields.push(valueInfo(13, value, TYPE.float, dims));
    return value;
  }

  /** An operator outside the standard is named with its domain, as in "com.microsoft:FusedMatMul". */
  node(operator: string, inputs: readonly string[], attributes: NodeAttributes = {}): string {
    return this.nodeWithOutputs(1, operator, inputs, attributes)[0];
  }

  nodeWithOutputs(count: number, operator: string, inputs: readonly string[], attributes: NodeAttributes): string[] {
    const [name, domain = ""] = operator.split(":").reverse();
    const outputs = Array.from({ length: count }, () => `v${this.count++}`);
    const values = [...inputs.map((input) => text(1, input)), ...outputs.map((output) => text(2, output))];
    this.fields.push(
      message(1, ...values, text(4, name), ...Object.entries(attributes).map(attribute), text(7, domain)),
    );
    return outputs;
  }

  /** An array of the weights file. */
  weight(name: string): string {
    const { dtype, dims, offset, length } = this.arrays.get(name) as StoredArray;
    const place = Object.entries({ location: this.weightsFile, offset, length });
    const external = place.map(([key, value]) => message(13, text(1, key), text(2, String(value))));
    return this.constant(name, dtype === "I8" ? TYPE.int8 : TYPE.float, dims, [...external, integer(14, 1)]);
  }

  integers(...values: number[]): string {
    const data = values.map((value) => integer(7, value));
    return this.constant(`integers ${values}`, TYPE.int64, [values.length], data);
  }

  float(value: number): string {
    return this.constant(`float ${value}`, TYPE.float, [], [float(4, value)]);
  }

  byte(value: number): string {
    return this.constant(`byte ${value}`, TYPE.uint8, [], [integer(5, value)]);
  }

  /** A constant matrix that has the same signed byte everywhere. */
  filled(value: number, rows: number, columns: number): string {
    const data = message(9, Buffer.alloc(rows * columns, value));
    return this.constant(`filled ${value} ${rows} ${columns}`, TYPE.int8, [rows, columns], [data]);
  }

  toBytes(): Buffer {
    const sets = Object.entries(OPERATOR_SETS).map(([name, version]) => message(8, text(1, name), integer(2, version)));
    return Buffer.concat([integer(1, IR_VERSION), message(7, text(2, "misprint"), ...this.fields), ...sets]);
  }

  private constant(key: string, type: number, dims: readonly number[], data: readonly Buffer[]): string {
    if (!this.constants.has(key)) {
      this.constants.add(key);
      this.fields.push(message(5, ...dims.map((size) => integer(1, size)), integer(2, type), text(8, key), ...data));
    }
    return key;
  }
}

function valueInfo(field: number, name: string, type: number, dims: Dims): Buffer {
  const shape = message(
    2,
    ...dims.map((size) => message(1, typeof size === "string" ? text(2, size) : integer(1, size))),
  );
  return message(field, text(1, name), message(2, message(1, integer(1, type), shape)));
}

/** Field 20 says which kind of value it holds. */
function attribute([name, value]: [string, NodeAttributes[string]]): Buffer {
  if (typeof value === "number") return message(5, text(1, name), integer(3, value), integer(20, 2));
  if ("float" in value) return message(5, text(1, name), float(2, value.float), integer(20, 1));
  return message(5, text(1, name), ...value.map((item) => integer(8, item)), integer(20, 7));
}

function varint(value: number): number[] {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return [...bytes, Number(rest)];
}

function integer(field: number, value: number): Buffer {
  return Buffer.from([...varint(field << 3), ...varint(value)]);
}

function float(field: number, value: number): Buffer {
  return Buffer.from([...varint((field << 3) | 5), ...new Uint8Array(Float32Array.of(value).buffer)]);
}

function text(field: number, value: string): Buffer {
  return message(field, Buffer.from(value));
}

function message(field: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([...varint((field << 3) | 2), ...varint(body.length)]), body]);
}
