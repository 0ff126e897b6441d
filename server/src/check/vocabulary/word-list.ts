import { append } from "../../text/group";
import { overlaps, type Span } from "../../text/span";
import { splitWords, type Word } from "../../text/words";
import { stems } from "./forms";
import { NearWordIndex } from "./near-words";

/** Words and phrases that the writer allows. A lower-case entry allows any case; another, its own and all capitals. */
export class WordList {
  /** The spellings of each single word, by its lower case. */
  private readonly words = new Map<string, string[]>();
  /** Each phrase, by the lower case of its first word. */
  private readonly phrases = new Map<string, string[][]>();
  private nearWords?: NearWordIndex;

  constructor(entries: Iterable<string> = []) {
    for (const entry of entries) {
      const parts = splitWords(entry).map((word) => word.text);
      const [first] = parts;
      if (first === undefined) continue;
      if (parts.length === 1) append(this.words, first.toLowerCase(), first);
      else append(this.phrases, first.toLowerCase(), parts);
    }
  }

  /** Whether it holds the word, or what the word is the plural or possessive of. */
  allows(word: string): boolean {
    return stems(word).some((stem) => this.words.get(stem.toLowerCase())?.some((entry) => admits(entry, stem)));
  }

  /** Whether one of its phrases stands in the paragraph and touches the span. */
  allowsPhraseAt(paragraph: () => readonly Word[], span: Span): boolean {
    if (this.phrases.size === 0) return false;
    const words = paragraph();
    return words.some((first, index) =>
      this.phrases.get(first.text.toLowerCase())?.some((phrase) => {
        const last = words[index + phrase.length - 1];
        if (!last || !overlaps(span, { start: first.start, end: last.end })) return false;
        const found = words.slice(index, index + phrase.length);
        return phrase.every((entry, at) => {
          const { text } = found[at] as Word;
          return (found[at] === last ? stems(text) : [text]).some((form) => admits(entry, form));
        });
      }),
    );
  }

  /** Its words that are one slip from a lower-case word. */
  near(word: string): string[] {
    if (this.words.size === 0) return [];
    this.nearWords ??= new NearWordIndex(new Set(this.words.keys()));
    return this.nearWords.near(word).flatMap((key) => this.words.get(key) ?? []);
  }
}

function admits(entry: string, word: string): boolean {
  return word === entry || word.toLowerCase() === entry || word === entry.toUpperCase();
}
