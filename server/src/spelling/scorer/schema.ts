// The scorer's entry in a manifest, as `misprint-train scorer` writes it.

import * as v from "valibot";

/** For each type of option, the weight of each feature. A feature that is not named counts for nothing. */
const weights = v.record(v.string(), v.record(v.string(), v.number()));

export const scorerWeights = v.object({
  /** For the features that need no judge. They choose what the judge sees, and decide where it is missing. */
  alone: weights,
  judged: weights,
});

export type ScorerWeights = v.InferOutput<typeof scorerWeights>;
export type Weights = v.InferOutput<typeof weights>;

/** For a set of models without a scorer: each edit keeps the detector's odds, and each suggestion the ranker's. */
const BY_THE_NETWORKS: Weights = {
  ...Object.fromEntries(
    ["nonword", "context", "whitespace", "form", "article", "plural", "missing", "needless", "repeated"].map((type) => [
      type,
      { odds: 3, share: 3 },
    ]),
  ),
  ...Object.fromEntries(
    ["ranked", "spelled", "segmented", "unranked"].map((type) => [type, { ranker: 3, besideMasked: 3, own: 3 }]),
  ),
};
export const UNFITTED: ScorerWeights = { alone: BY_THE_NETWORKS, judged: BY_THE_NETWORKS };
