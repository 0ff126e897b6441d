// A few channels of the judge are far larger than the rest, and would drown them under one 8-bit scale. So a product's
// inputs and its weights are both turned by a Hadamard matrix, which spreads each channel over its neighbours and
// leaves the product as it was (QuaRot, Ashkboos et al., 2024).

/** How many neighbouring channels are mixed. It divides every width of the model. */
export const BLOCK = 32;

/** Turns each block of the values in place. Doing it twice restores them. */
export function rotate(values: Float32Array): Float32Array {
  for (let half = 1; half < BLOCK; half *= 2) {
    const factor = half === 1 ? 1 / Math.sqrt(BLOCK) : 1;
    for (let start = 0; start < values.length; start += 2 * half) {
      for (let index = start; index < start + half; index++) {
        const low = values[index] * factor;
        const high = values[index + half] * factor;
        values[index] = low + high;
        values[index + half] = low - high;
      }
    }
  }
  return values;
}

/** The matrix that does the same, for a graph. */
export function rotationMatrix(): Float32Array {
  return rotate(Float32Array.from({ length: BLOCK * BLOCK }, (_, index) => Number(index % (BLOCK + 1) === 0)));
}
