import { withSuggestion } from "../documents/known-suggestions";
import type { OpenDocument } from "../documents/open-document";
import { rangeOf } from "../editor/positions";
import type { NextFinding, NextFindingParams } from "../protocol";
import type { Session } from "../session";
import { quickFixes } from "./quick-fixes";

/** The first finding that ends after a position. It waits for the check, so the fix that was just made counts. */
export async function nextFinding(
  session: Session,
  document: OpenDocument,
  position: NextFindingParams["position"],
  signal: AbortSignal,
): Promise<NextFinding | null> {
  await document.caughtUp(signal);
  const offset = position ? document.text.offsetAt(position) : -1;
  const indexOfNext = () => document.findings.findIndex(({ end }) => end > offset);
  // The first check of a long document goes from the top, so a review can start before it ends.
  if (!document.isBusy || indexOfNext() < 0) await document.checked(signal);
  document.underlines.stopWaiting();
  const [{ findings }, index] = [document, indexOfNext()];
  if (index < 0) return null;
  const range = rangeOf(document.text, findings[index]);
  // The client asks for the fixes next, and VS Code drops that request if the corrector makes it wait.
  await quickFixes(session, document, findings[index], signal);
  return { range, message: withSuggestion(findings[index]).message, number: index + 1, total: findings.length };
}
