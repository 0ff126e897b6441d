// The judge's weights lie in a safetensors file, which the graphs read as ONNX external data.

export type Arrays = Record<string, { readonly data: Float32Array | Int8Array; readonly dims: readonly number[] }>;

/** Where an array lies in the file, in bytes. */
export interface StoredArray {
  readonly dtype: "F32" | "I8";
  readonly dims: readonly number[];
  readonly offset: number;
  readonly length: number;
}

interface HeaderEntry {
  readonly dtype: StoredArray["dtype"];
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

/** The arrays start at a multiple of this many bytes, since ONNX Runtime uses them where they are mapped. */
const ALIGNMENT = 64;

export function safetensorsOf(arrays: Arrays): Buffer {
  const entries: Record<string, HeaderEntry> = {};
  let end = 0;
  for (const [name, { data, dims }] of Object.entries(arrays)) {
    const dtype = data instanceof Int8Array ? "I8" : "F32";
    entries[name] = { dtype, shape: dims, data_offsets: [end, end + data.byteLength] };
    end += data.byteLength;
  }
  const json = JSON.stringify(entries);
  const header = Buffer.alloc(Math.ceil((8 + json.length) / ALIGNMENT) * ALIGNMENT, " ");
  header.write(json, header.writeBigUInt64LE(BigInt(header.length - 8)));
  return Buffer.concat([header, ...Object.values(arrays).map(({ data }) => new Uint8Array(data.buffer))]);
}

export function storedArrays(file: Buffer): Map<string, StoredArray> {
  const data = 8 + file.readUInt32LE(0);
  const entries: Record<string, HeaderEntry> = JSON.parse(file.toString("utf8", 8, data));
  return new Map(
    Object.entries(entries).map(([name, { dtype, shape, data_offsets: offsets }]) => [
      name,
      { dtype, dims: shape, offset: data + offsets[0], length: offsets[1] - offsets[0] },
    ]),
  );
}
