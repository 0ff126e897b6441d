import type { Sensitivity } from "../spelling/speller";
import type { CachedSpeller } from "./cache/cached-speller";
import type { WordFacts } from "./vocabulary/word-facts";

/** The confidence from which each sensitivity reports a detection. */
export type Thresholds = Readonly<Record<Sensitivity, number>>;

/** One set of models, as all documents share it. */
export interface CheckingModels {
  readonly speller: CachedSpeller;
  readonly wordFacts: WordFacts;
  readonly thresholds: Thresholds;
}
