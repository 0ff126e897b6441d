import { append } from "../../text/group";
import { overlaps, type Span } from "../../text/span";
import { splitWords, type Word } from "../../text/words";
import { NearWordIndex } from "./near-words";
import { stems } from "./word-shapes";

interface ListedPhrase {
  readonly parts: readonly string[];
  /** What to write instead, if the phrase is forbidden. */
  readonly replacements?: readonly string[];
}

/** A listed phrase in a paragraph. `ending` is "s" or "'s" where it stands there as a plural or a possessive. */
export interface PhraseMatch extends Span, ListedPhrase {
  readonly ending: string;
}

/**
 * Words and phrases that the writer allows, and those after a "!" that are forbidden. A lower-case entry stands for any
 * case; another, for its own and all capitals.
 */
export class WordList {
  /** The spellings of each single word, by its lower case. */
  private readonly words = new Map<string, string[]>();
  /** The allowed and the forbidden phrases, by their first word in lower case. */
  private readonly phrases = new Map<string, ListedPhrase[]>();
  private readonly forbidden = new Map<string, ListedPhrase[]>();
  private nearWords?: NearWordIndex;

  constructor(entries: Iterable<string> = []) {
    for (const entry of entries) {
      const [, unwanted, instead = ""] = /^!(.*?)(?:->(.*))?$/.exec(entry) ?? [];
      const parts = splitWords(unwanted ?? entry).map((word) => word.text);
      const [first] = parts;
      if (first === undefined) continue;
      const replacements = instead.split(",").flatMap((text) => text.trim() || []);
      if (unwanted) append(this.forbidden, first.toLowerCase(), { parts, replacements });
      else if (parts.length === 1) append(this.words, first.toLowerCase(), first);
      else append(this.phrases, first.toLowerCase(), { parts });
    }
  }

  /** Whether it holds the word, or what the word is the plural or possessive of. */
  allows(word: string): boolean {
    return stems(word).some((stem) => this.words.get(stem.toLowerCase())?.some((entry) => admits(entry, stem)));
  }

  /** The word as it is listed, where only its capitals keep the list from allowing it. */
  recased(word: string): string | undefined {
    if (this.words.size === 0 || this.allows(word)) return undefined;
    const stem = stems(word).find((form) => this.words.has(form.toLowerCase()) && word.startsWith(form));
    return stem && this.words.get(stem.toLowerCase())?.[0] + word.slice(stem.length);
  }

  /** Whether one of its phrases stands in the paragraph and touches the span. */
  allowsPhraseAt(paragraph: () => readonly Word[], span: Span): boolean {
    return this.phrases.size > 0 && matches(this.phrases, paragraph()).some((match) => overlaps(match, span));
  }

  forbiddenIn(paragraph: readonly Word[]): PhraseMatch[] {
    return this.forbidden.size > 0 ? matches(this.forbidden, paragraph) : [];
  }

  /** The listed words that are one typo away from a lower-case word. */
  near(word: string): string[] {
    if (this.words.size === 0) return [];
    this.nearWords ??= new NearWordIndex(new Set(this.words.keys()));
    return this.nearWords.near(word).flatMap((key) => this.words.get(key) ?? []);
  }
}

function matches(phrases: ReadonlyMap<string, readonly ListedPhrase[]>, words: readonly Word[]): PhraseMatch[] {
  return words.flatMap((first, index) =>
    stems(first.text)
      .flatMap((stem) => phrases.get(stem.toLowerCase()) ?? [])
      .flatMap((phrase) => {
        const { parts } = phrase;
        const last = words[index + parts.length - 1];
        if (!last || !parts.slice(0, -1).every((entry, at) => admits(entry, words[index + at].text))) return [];
        const stem = stems(last.text).find((form) => admits(parts[parts.length - 1], form));
        if (stem === undefined) return [];
        // "!github -> GitHub" forbids only the other cases.
        const written = [...words.slice(index, index + parts.length - 1).map(({ text }) => text), stem].join(" ");
        if (phrase.replacements?.some((right) => written === right || written === right.toUpperCase())) return [];
        const ending = stem === last.text ? "" : /'s$/i.test(last.text) ? "'s" : "s";
        return [{ ...phrase, start: first.start, end: last.end, ending }];
      }),
  );
}

function admits(entry: string, word: string): boolean {
  return word === entry || word.toLowerCase() === entry || word === entry.toUpperCase();
}
