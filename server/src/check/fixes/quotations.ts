import type { Span } from "../../text/span";

const MARKS = /["“”„«»「」『』'‘’‚‹›`]/g;

/** Whether a span of a paragraph is someone else's wording by its quotation marks, in any language's style. */
export function isQuoted(text: string, span: Span): boolean {
  const open: { isSingle: boolean; index: number }[] = [];
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    const isSingle = /['‘’‚‹›`]/.test(mark);
    const [before, after] = [text.charAt(index - 1), text.charAt(index + 1)];
    const followsText = /[^\s([{—–\-/"“'‘]/.test(before);
    if (isSingle && followsText && /[\p{L}\p{N}]/u.test(after)) continue;
    // French puts spaces inside its marks, and German turns them round.
    const opens =
      /[「『„‚]/.test(mark) || (!/[」』]/.test(mark) && !followsText && (/\S/.test(after) || /[«‹]/.test(mark)));
    if (opens) {
      open.push({ isSingle, index });
      continue;
    }
    const opener = open.findLastIndex((one) => one.isSingle === isSingle);
    // A double mark without an opener ends a quotation from an earlier paragraph, unless it stands for inches.
    const from = opener >= 0 ? open[opener].index : isSingle || /\d/.test(before) ? index : -1;
    if (from < span.start && span.end <= index) return true;
    if (opener >= 0) open.length = opener;
  }
  // A double quotation may run on into the next paragraph; a lone single mark is an apostrophe ('90s).
  return open.some(({ isSingle, index }) => !isSingle && index < span.start);
}
