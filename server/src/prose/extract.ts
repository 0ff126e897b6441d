import type { Format } from "./format";
import type { LatexContext } from "./latex/context";
import type { Paragraph, Prose } from "./paragraph";

export interface ExtractOptions {
  /** Used by LaTeX alone. */
  readonly latex?: LatexContext;
  /** The result for an earlier text of the same document. It changes the cost, never the result. */
  readonly previous?: Prose;
}

/** Never throws, except for a notebook that is not JSON. */
export function extract(source: string, _format: Format, _options: ExtractOptions = {}): Prose {
  const paragraphs = Array.from(source.matchAll(/\S.*(?:\n.*\S.*)*/g), ({ 0: text, index }): Paragraph => {
    const sourceSpan: Paragraph["sourceSpan"] = ({ start, end }) => ({ start: start + index, end: end + index });
    return {
      text: text.replaceAll("\n", " "),
      span: sourceSpan({ start: 0, end: text.length }),
      quoted: false,
      sourceSpan,
      sourceEdits: (edit) => [{ ...sourceSpan(edit), text: edit.text }],
    };
  });
  return { paragraphs, words: [], code: [], links: [] };
}
