import type { Prose } from "../../prose/paragraph";
import { isForeign } from "../../spelling/language";
import { splitWords } from "../../text/words";
import { detach } from "../cache/memo";
import { LIMITS } from "../limits";
import type { TimeSlice } from "../scheduling";
import { summarize, type TermUse } from "./terms";
import type { WordFacts } from "./word-facts";

/** All that a saved document tells the other documents of its project. */
export async function usesInProse(prose: Prose, wordFacts: WordFacts, slice: TimeSlice): Promise<TermUse[]> {
  const groups = prose.linkedNames.map((name) => wordFacts.terms.inAddress(name));
  for (const { text } of prose.paragraphs) {
    if (slice.isOver) await slice.next();
    if (text.length > LIMITS.paragraphLength) continue;
    const words = splitWords(text);
    if (!isForeign(wordFacts.languageOf(words))) groups.push(wordFacts.terms.inProse(words));
  }
  for (const text of prose.code) {
    if (slice.isOver) await slice.next();
    groups.push(wordFacts.terms.inCode(text));
  }
  return summarize(groups.flat()).map((use) => ({ ...use, spelling: detach(use.spelling) }));
}
