// How sure a finding and its first suggestion are, in the words that the command line and the editor share.

import type { Finding, Fix } from "./finding";
import { KINDS } from "./kinds";

/** Below this chance, taking a suggestion is more likely to be wrong than right. */
const EVEN_CHANCE = 0.5;

type RatedFinding = Pick<Finding, "kind" | "sensitivity" | "confidence">;

/** Whether a finding is below the confidence of `low`. */
export function isUnsure({ kind, sensitivity }: RatedFinding): boolean {
  // Some rules state a fact, and are kept from `low` only because the fault is too small to fail a build.
  const statesFact = KINDS[kind].rule !== undefined && KINDS[kind].thresholds !== undefined;
  return sensitivity === "high" || (sensitivity === "normal" && !statesFact);
}

/** The finding's message, which ends in "(not sure)" or "(only a guess)" where the finding is unsure. */
export function withSureness(finding: RatedFinding & Pick<Finding, "message">): string {
  if (!isUnsure(finding)) return finding.message;
  return `${finding.message} (${finding.sensitivity === "high" ? "only a guess" : "not sure"})`;
}

/** Whether a suggestion is too unlikely to be the default. It is right only if the finding is right too. */
export function isWeakSuggestion(finding: RatedFinding, { probability }: Pick<Fix, "probability">): boolean {
  return (isUnsure(finding) ? finding.confidence : 1) * probability < EVEN_CHANCE;
}
