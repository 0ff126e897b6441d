// The other direction: how much of what the parser calls prose does the product read?

import { join } from "node:path";
import { ContextFileCache } from "../server/src/project/neighbours/context-files";
import { chooseFormat } from "../server/src/prose/choose-format";
import { extract, FORMATS } from "../server/src/prose/formats";
import { wordsIn } from "./misspellings";
import { readIn } from "./project";

/** A word of running text, with its punctuation. A path, an address or an identifier is none, in any markup. */
const RUNNING_WORD = /^[(["'“‘]*\p{L}+(?:[-'’]\p{L}+)*[)\]"'”’.,;:!?…]*$/u;

export interface Reading {
  /** How many words the parser calls prose. */
  readonly words: number;
  /** The parser's texts of which some words were not read. */
  readonly unread: readonly { readonly text: string; readonly words: readonly string[] }[];
}

export async function compareReading(folder: string, file: string, prose: readonly string[]): Promise<Reading> {
  const source = readIn(folder, file);
  const paragraphs = await paragraphsOf(folder, file, source);
  // What the parser has generated, repeated or taken from another file is not this file's to read.
  const inSource = new Stock(wordsIn(source));
  const read = new Stock(paragraphs.flatMap(wordsIn));
  const allRead = paragraphs.map((text) => wordsIn(text).join(" ")).join(" ");
  const texts = prose.map((text) => {
    const tokens = text.split(/[\s—–\u200b]+/).filter((token) => RUNNING_WORD.test(token));
    return { text, words: tokens.flatMap(wordsIn), isWhole: allRead.includes(wordsIn(text).join(" ")) };
  });
  // The texts that were read whole take their words first, so that a lack shows in the text that has it.
  const own = texts
    .sort((a, b) => Number(b.isWhole) - Number(a.isWhole))
    .map(({ text, words }) => ({ text, words: words.filter((word) => inSource.take(word)) }));
  const unread = own.map(({ text, words }) => ({ text, words: words.filter((word) => !read.take(word)) }));
  return { words: own.flatMap(({ words }) => words).length, unread: unread.filter(({ words }) => words.length > 0) };
}

async function paragraphsOf(folder: string, file: string, source: string): Promise<string[]> {
  const format = chooseFormat(file);
  const location = { path: join(folder, file), files: new ContextFileCache().files(folder, "utf-8") };
  const context = await FORMATS[format].loadContext?.({ source, settings: {}, location });
  return extract(source, format, { context }).paragraphs.map(({ text }) => text);
}

/** Words, each of which can be taken as often as it was put in. */
class Stock {
  private readonly counts = new Map<string, number>();

  constructor(words: readonly string[]) {
    for (const word of words) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
  }

  take(word: string): boolean {
    const count = this.counts.get(word) ?? 0;
    if (count > 0) this.counts.set(word, count - 1);
    return count > 0;
  }
}
