import { LRUCache } from "lru-cache";
import type { ContextRequest } from "../prose/context";
import { extract, FORMATS, type Format } from "../prose/formats";
import { isForeign } from "../spelling/language";
import { splitWords } from "../text/words";
import { LIMITS } from "./limits";
import { TimeSlice } from "./scheduling";
import { type WaysOfWriting, WordCounts } from "./vocabulary/word-counts";
import type { WordFacts } from "./vocabulary/word-facts";

/** In UTF-16 units of source: what is counted for one document, and what is remembered for all. */
const MOST_TEXT = 4_000_000;

/** Word counts by path. They are kept because each chapter of a book asks for those of all the others. */
const counted = new LRUCache<string, { source: string; settings: string; counts: Promise<WordCounts> }>({
  maxSize: MOST_TEXT,
  sizeCalculation: ({ source }) => source.length + 1,
});

/** How the other files of the same document, such as a book's chapters, write their words. */
export async function countRelatedFiles(
  paths: readonly string[],
  format: Format,
  { settings, location }: Omit<ContextRequest, "source">,
  wordFacts: WordFacts,
): Promise<WaysOfWriting | undefined> {
  const count = async (source: string) => {
    const [counts, slice] = [new WordCounts(wordFacts), new TimeSlice()];
    // Without a location no other file is read, so the counts serve every chapter.
    const context = await FORMATS[format].loadContext?.({ source, settings });
    for (const { text } of extract(source, format, { context }).paragraphs) {
      if (slice.isOver) await slice.next();
      if (text.length <= LIMITS.paragraphLength && !isForeign(wordFacts.languageOf(splitWords(text))))
        counts.count(text, 1);
    }
    return counts;
  };
  const all: WordCounts[] = [];
  let size = 0;
  for (const path of paths) {
    const source = (await location?.files.read(path)) ?? "";
    size += source.length;
    if (size > MOST_TEXT) break;
    let known = counted.get(path);
    if (known?.source !== source || known.settings !== JSON.stringify(settings)) {
      known = { source, settings: JSON.stringify(settings), counts: count(source) };
      counted.set(path, known);
    }
    all.push(await known.counts);
  }
  return all.length > 0 ? WordCounts.summed(all) : undefined;
}
