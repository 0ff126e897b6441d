/** The bytes of a safetensors file's arrays, by name and in place. */
export function arraysOf(file: Buffer): (name: string) => Buffer {
  const data = 8 + file.readUInt32LE(0);
  const header: Record<string, { data_offsets: [number, number] }> = JSON.parse(file.toString("utf8", 8, data));
  return (name) => file.subarray(...header[name].data_offsets.map((offset) => data + offset));
}
