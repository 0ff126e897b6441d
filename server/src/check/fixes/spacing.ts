import type { Paragraph } from "../../prose/paragraph";
import type { Edit, Span } from "../../text/span";
import { PLACEHOLDER } from "../../text/words";
import { combineFixes } from "./combine";

/**
 * The source edits that turn a paragraph's text into `repaired`, which differs from it in spaces alone. A space that is
 * something else in the source (a line break, a tie, one of several) is not taken out.
 */
export function spacingEdits(source: string, paragraph: Paragraph, repaired: string): Edit[] {
  const { text } = paragraph;
  const changes: { fix: { edits: Edit[] } }[] = [];
  const change = (span: Span, spacing: string) => {
    const edits = touchesPlaceholder(text, span) ? undefined : paragraph.sourceEdits({ ...span, text: spacing });
    if (edits) changes.push({ fix: { edits } });
  };
  let to = 0;
  for (let at = 0; at < text.length; ) {
    if (text[at] === repaired[to]) {
      at++;
      to++;
    } else if (text[at] === " ") {
      const space = { start: at, end: ++at };
      const { start, end } = paragraph.sourceSpan(space);
      if (source.slice(start, end) === " ") change(space, "");
    } else if (repaired[to++] === " ") {
      change({ start: at, end: at }, " ");
    } else {
      return [];
    }
  }
  return combineFixes(changes).edits;
}

/** The model cannot see what a placeholder stands for, so the spacing around it is the writer's to judge. */
function touchesPlaceholder(text: string, { start, end }: Span): boolean {
  return text[start - 1] === PLACEHOLDER || text[end] === PLACEHOLDER;
}
