import { availableParallelism, totalmem } from "node:os";

const MOST_PROCESSES = 6;
/** A model process takes up to 400 MB. */
const MEMORY_FOR_EACH = 2 ** 30;

/** How many model processes may share a large check: one for each core, as far as memory allows. */
export function processCount(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.min(availableParallelism(), MOST_PROCESSES, Math.floor(memory / MEMORY_FOR_EACH)));
}
