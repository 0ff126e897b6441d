import type { Format } from "../../server/src/prose/formats";
import { type ExtractOptions, extract } from "../../server/src/prose/formats";
import { applyEdits } from "../../server/src/text/span";
import { PLACEHOLDER } from "../../server/src/text/words";

/** The paragraphs of a source, parted by ¶, with ■ for each placeholder. */
export function read(source: string, format: Format, options?: ExtractOptions): string {
  const { paragraphs } = extract(source, format, options);
  return paragraphs.map(({ text }) => text.replaceAll(PLACEHOLDER, "■")).join(" ¶ ");
}

/** The source after the first `wrong` in its prose is replaced; undefined where that is refused. */
export function fix(source: string, format: Format, wrong: string, right: string): string | undefined {
  const paragraph = extract(source, format).paragraphs.find(({ text }) => text.includes(wrong));
  if (!paragraph) throw new Error(`"${wrong}" is not in the prose: ${read(source, format)}`);
  const start = paragraph.text.indexOf(wrong);
  const edits = paragraph.sourceEdits({ start, end: start + wrong.length, text: right });
  return edits && applyEdits(source, edits);
}
