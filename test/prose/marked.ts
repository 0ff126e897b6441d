import { extract, type Format } from "../../server/src/prose/formats";
import { PLACEHOLDER } from "../../server/src/text/words";

/** The paragraphs of a source, parted by ¶, with ■ for each placeholder and ⟦⟧ around the words that are only guessed. */
export function readMarked(source: string, format: Format): string {
  const texts = extract(source, format).paragraphs.map((paragraph) =>
    paragraph.text.replace(/\p{L}+/gu, (word, start) =>
      paragraph.isGuessed({ start, end: start + word.length }) ? `⟦${word}⟧` : word,
    ),
  );
  return texts
    .join(" ¶ ")
    .replace(/⟧([^\p{L}¶]*)⟦/gu, "$1")
    .replaceAll(PLACEHOLDER, "■");
}
