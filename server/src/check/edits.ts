import type { Paragraph } from "../prose/paragraph";
import type { Edit, Span } from "../text/span";
import { PLACEHOLDER, splitWords } from "../text/words";

/** Leaves one word of a run. A line break inside the run stays where it is. */
export function removeRepeats(source: string, paragraph: Paragraph, run: Span): Edit[] {
  const { text } = paragraph;
  const words = splitWords(text.slice(run.start, run.end));
  const afterFirst = run.start + (words[0]?.end ?? 0);
  const beforeLast = run.start + (words.at(-1)?.start ?? 0);
  const ways: Span[] = [{ start: afterFirst, end: run.end }];
  if (text[run.end] === " ") ways.push({ start: beforeLast, end: run.end + 1 });
  if (text[run.start - 1] === " ") ways.push({ start: run.start - 1, end: afterFirst });
  const isPlain = (span: Span) => isVerbatim(source, paragraph, span);
  const way = (words.length === 2 && ways.find(isPlain)) || (ways[0] as Span);
  return paragraph.sourceEdits({ ...way, text: "" }) ?? [];
}

/**
 * The source edits that turn a paragraph's text into `repaired`, which differs from it in spaces alone. A space that is
 * something else in the source (a line break, a tie, one of several) is not taken out.
 */
export function spacingEdits(source: string, paragraph: Paragraph, repaired: string): Edit[] {
  const { text } = paragraph;
  const edits: Edit[] = [];
  let to = 0;
  for (let at = 0; at < text.length; ) {
    if (text[at] === repaired[to]) {
      at++;
      to++;
    } else if (text[at] === " ") {
      const space = { start: at, end: ++at };
      if (isVerbatim(source, paragraph, space) && isLoneSpace(source, paragraph.sourceSpan(space))) {
        if (!touchesPlaceholder(text, space)) edits.push(...(paragraph.sourceEdits({ ...space, text: "" }) ?? []));
      }
    } else if (repaired[to++] === " ") {
      const gap = { start: at, end: at };
      if (!touchesPlaceholder(text, gap)) edits.push(...(paragraph.sourceEdits({ ...gap, text: " " }) ?? []));
    } else {
      return [];
    }
  }
  return edits;
}

function isVerbatim(source: string, paragraph: Paragraph, span: Span): boolean {
  const { start, end } = paragraph.sourceSpan(span);
  return source.slice(start, end) === paragraph.text.slice(span.start, span.end);
}

function isLoneSpace(source: string, { start, end }: Span): boolean {
  return !/\s/.test(source.charAt(start - 1) + source.charAt(end));
}

/** The model cannot see what a placeholder stands for, so the spacing around it is the writer's to judge. */
function touchesPlaceholder(text: string, { start, end }: Span): boolean {
  return text[start - 1] === PLACEHOLDER || text[end] === PLACEHOLDER;
}
