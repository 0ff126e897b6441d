import type { Dictionary } from "../../spelling/dictionary";
import { isSpelled, plain, type Word } from "../../text/words";
import { memoize } from "../cache/memo";
import { NearWordIndex } from "./near-words";
import { identifierParts, withoutPossessive } from "./word-shapes";

/** More neighbourhoods than this never change a finding. */
const MOST_CONTEXTS = 6;
export const LONGEST_TERM = 40;

/** The uses of one spelling of a term: a name, or a word that no dictionary holds. */
export interface TermUse {
  readonly spelling: string;
  /** How often it stands in prose. */
  readonly count: number;
  /** Whether it stands in code or in a bibliography. */
  readonly cited: boolean;
  /** Whether it stands in a web address. That shows that it exists, but not how it is spelled: accents get lost there. */
  readonly linked?: boolean;
  /** Hashes of the different pairs of words that it stands between. A copied sentence adds none. */
  readonly contexts: readonly number[];
}

/** Terms are looked up in lower case. */
export interface Terms {
  uses(term: string): readonly TermUse[];
  /** The terms that are one typo away, and recur or are cited. */
  near(term: string): readonly string[];
  /** Whether the saved text of the document under check is counted here, as a notebook's is for each of its cells. */
  readonly holdsDocument?: boolean;
}

export class TermTable implements Terms {
  private readonly byTerm = new Map<string, Set<TermUse>>();
  private nearWords?: NearWordIndex;

  add(uses: readonly TermUse[]): void {
    for (const use of uses) {
      const term = use.spelling.toLowerCase();
      const all = this.byTerm.get(term) ?? new Set();
      this.byTerm.set(term, all.add(use));
      if (all.size > 1 || isAttested([use])) this.nearWords = undefined;
    }
  }

  remove(uses: readonly TermUse[]): void {
    for (const use of uses) {
      const term = use.spelling.toLowerCase();
      const all = this.byTerm.get(term);
      all?.delete(use);
      if (all?.size || isAttested([use])) this.nearWords = undefined;
      if (all?.size === 0) this.byTerm.delete(term);
    }
  }

  uses(term: string): readonly TermUse[] {
    return [...(this.byTerm.get(term) ?? [])];
  }

  near(term: string): readonly string[] {
    if (!this.nearWords) {
      const attested = new Set<string>();
      for (const [key, uses] of this.byTerm) if (isAttested(uses)) attested.add(key);
      this.nearWords = new NearWordIndex(attested);
    }
    return this.nearWords.near(term);
  }
}

function isAttested([...uses]: Iterable<TermUse>): boolean {
  return uses.some((use) => use.cited) || countOf(uses) > 1;
}

export function countOf(uses: readonly TermUse[]): number {
  return uses.reduce((sum, use) => sum + use.count, 0);
}

/** Sums the uses of each spelling. */
export function summarize(uses: Iterable<TermUse>): TermUse[] {
  const sums = new Map<string, { -readonly [Key in keyof TermUse]: TermUse[Key] } & { contexts: number[] }>();
  for (const { spelling, count, cited, linked, contexts } of uses) {
    const sum = sums.get(spelling) ?? { spelling, count: 0, cited: false, contexts: [] as number[] };
    sums.set(spelling, sum);
    sum.count += count;
    sum.cited ||= cited;
    if (linked) sum.linked = true;
    for (const context of contexts) {
      if (sum.contexts.length < MOST_CONTEXTS && !sum.contexts.includes(context)) sum.contexts.push(context);
    }
  }
  return [...sums.values()];
}

/** Picks the terms out of prose, code and web addresses. */
export class TermFinder {
  /** The term that a word is, without its possessive. */
  readonly termOf: (word: string) => string | undefined;
  private readonly termsOfName: (name: string) => string[];

  constructor(dictionary: Dictionary) {
    this.termOf = memoize((word) => {
      const spelling = withoutPossessive(word);
      const fits = spelling.length > 1 && spelling.length <= LONGEST_TERM && isSpelled(spelling);
      return fits && !dictionary.knows(spelling.toLowerCase()) ? spelling : undefined;
    });
    this.termsOfName = memoize((name) => [name, ...identifierParts(name)].flatMap((part) => this.termOf(part) ?? []));
  }

  inProse(words: readonly Word[]): TermUse[] {
    const uses: TermUse[] = [];
    for (const [index, word] of words.entries()) {
      const spelling = this.termOf(word.text);
      if (!spelling) continue;
      const context = hash(`${words[index - 1]?.text} ${words[index + 1]?.text}`);
      uses.push({ spelling, count: 1, cited: false, contexts: [context] });
    }
    return uses;
  }

  inCode(code: string): TermUse[] {
    const spellings = new Set<string>();
    for (const [name] of plain(code).matchAll(/\p{L}{2,}/gu)) {
      if (name.length <= LONGEST_TERM) for (const spelling of this.termsOfName(name)) spellings.add(spelling);
    }
    return Array.from(spellings, (spelling) => ({ spelling, count: 0, cited: true, contexts: [] }));
  }

  inAddress(name: string): TermUse[] {
    const spelling = this.termOf(plain(name));
    return spelling ? [{ spelling, count: 0, cited: false, linked: true, contexts: [] }] : [];
  }
}

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (sum * 31 + text.charCodeAt(at)) % 999_983;
  return sum;
}
