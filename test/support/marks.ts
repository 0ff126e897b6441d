import { applyEdits, type Span } from "../../server/src/text/span";

/** The text with each span between ⟦ and ⟧. */
export function withMarks(text: string, spans: readonly Span[]): string {
  return applyEdits(
    text,
    spans.map(({ start, end }) => ({ start, end, text: `⟦${text.slice(start, end)}⟧` })),
  );
}

export function withoutMarks(marked: string): string {
  return marked.replace(/[⟦⟧]/g, "");
}
