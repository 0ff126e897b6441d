/** The sizes of SmolLM2-135M, from its config.json. */
export const SHAPE = {
  vocabulary: 49152,
  width: 576,
  hidden: 1536,
  layers: 30,
  heads: 9,
  /** Three heads share each key and value. */
  keyHeads: 3,
  headWidth: 64,
  normEpsilon: 1e-5,
  ropeBase: 100_000,
  startToken: 0,
} as const;

/** The longest run of tokens that our graphs take, the start token included. */
export const MOST_POSITIONS = 256;
