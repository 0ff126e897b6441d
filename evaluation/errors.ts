// The single errors in a line, as edits of its text.

import { applyEdits, type Edit, type Span } from "../server/src/text/span";
import { plain, splitWords } from "../server/src/text/words";
import { sharedWords } from "./alignment";
import type { Line } from "./metrics";

/** One for each run of words that differs. It spans the spaces around those words, so that it may add or drop one. */
export function errorsIn({ typed, intended }: Line): Edit[] {
  const [old, fixed] = [splitWords(typed), splitWords(intended)];
  const shared = sharedWords(
    old.map(({ text }) => text),
    fixed.map(({ text }) => text),
  );
  const seams = [[-1, -1], ...shared, [old.length, fixed.length]];
  return seams.slice(1).flatMap(([to, fixedTo], index) => {
    const [from, fixedFrom] = seams[index];
    if (to === from + 1 && fixedTo === fixedFrom + 1) return [];
    const text = intended.slice(fixed[fixedFrom]?.end ?? 0, fixed[fixedTo]?.start);
    return { start: old[from]?.end ?? 0, end: old[to]?.start ?? typed.length, text };
  });
}

/** Whether the span holds a wrong word. For a word that is missing or needless, its neighbours count too. */
export function marks(typed: string, span: Span, error: Edit): boolean {
  const isReplaced = error.text.trim() !== "" && typed.slice(error.start, error.end).trim() !== "";
  return isReplaced
    ? span.start < error.end && error.start < span.end
    : span.start <= error.end && error.start <= span.end;
}

/** Whether the two edits give the same text, but for runs of spaces and the shape of apostrophes. */
export function mends(typed: string, fix: Edit, error: Edit): boolean {
  const [fixed, wanted] = [fix, error].map((edit) =>
    plain(applyEdits(typed, [edit]))
      .replace(/ +/g, " ")
      .trim(),
  );
  return fixed === wanted;
}
