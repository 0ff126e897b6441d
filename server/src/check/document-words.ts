import type { Prose } from "../prose/paragraph";
import { isForeign } from "../spelling/language";
import { append } from "../text/group";
import { reuseUnchanged } from "./cache/reuse";
import { ParagraphAnalysis } from "./paragraph-analysis";
import { TimeSlice } from "./scheduling";
import { TermTable, type TermUse } from "./vocabulary/terms";
import type { WordCounts } from "./vocabulary/word-counts";
import type { WordFacts } from "./vocabulary/word-facts";

/** More new paragraphs than this are a paste, which must not get ahead of typing in other documents. */
const MOST_EDITED_PARAGRAPHS = 4;

/** A piece of code or a linked name, with the terms that it holds. */
interface Mention {
  readonly text: string;
  readonly uses: readonly TermUse[];
}

/** Keeps a document's paragraphs, terms and word counts up to date, so that an edit costs the work of its own paragraph. */
export class DocumentWords {
  readonly terms = new TermTable();
  private analyses: readonly ParagraphAnalysis[] = [];
  private code: readonly Mention[] = [];
  private names: readonly Mention[] = [];
  private isOpen = false;
  private updating: Promise<unknown> = Promise.resolve();

  /** `onTerms` hears which uses of terms each version has gained and lost. */
  constructor(
    private readonly wordFacts: WordFacts,
    readonly counts: WordCounts,
    private readonly onTerms: (gained: TermUse[], lost: TermUse[]) => void,
  ) {}

  /** Gives an analysis for each paragraph. Versions are taken up one at a time, in the order of the calls. */
  follow(prose: Prose, signal?: AbortSignal): Promise<readonly ParagraphAnalysis[]> {
    const update = () => this.update(prose, signal);
    const updated = this.updating.then(update, update);
    this.updating = updated;
    return updated;
  }

  private async update(prose: Prose, signal?: AbortSignal): Promise<readonly ParagraphAnalysis[]> {
    const { wordFacts } = this;
    const slice = new TimeSlice(signal);
    const texts = prose.paragraphs.map((paragraph) => paragraph.text);
    const analyze = (text: string) => new ParagraphAnalysis(text, wordFacts);
    const analyses = await reuseUnchanged(this.analyses, texts, analyze, slice);
    const coded = (text: string) => ({ text, uses: wordFacts.terms.inCode(text) });
    const code = await reuseUnchanged(this.code, prose.code, coded, slice);
    const named = (text: string) => ({ text, uses: wordFacts.terms.inAddress(text) });
    const names = await reuseUnchanged(this.names, prose.linkedNames, named, slice);
    if (this.isOpen && analyses.added.length <= MOST_EDITED_PARAGRAPHS) {
      for (const analysis of analyses.added) analysis.isEdited = true;
    }
    this.isOpen = true;
    this.analyses = analyses.items;
    this.code = code.items;
    this.names = names.items;

    const added = [...analyses.added, ...code.added, ...names.added].flatMap((item) => item.uses);
    const removed = [...analyses.removed, ...code.removed, ...names.removed].flatMap((item) => item.uses);
    this.terms.add(added);
    this.terms.remove(removed);
    this.onTerms(without(added, removed), without(removed, added));
    // The lists are up to date by now, so no signal may end this early.
    const counting = new TimeSlice();
    for (const [sign, changed] of [
      [-1, analyses.removed],
      [1, analyses.added],
    ] as const) {
      for (const { text, isTooLong, language } of changed) {
        if (counting.isOver) await counting.next();
        if (!isTooLong && !isForeign(language)) this.counts.count(text, sign);
      }
    }
    return analyses.items;
  }
}

/** Takes one equal use out of `uses` for each of `others`. */
function without(uses: readonly TermUse[], others: readonly TermUse[]): TermUse[] {
  const byValue = new Map<string, TermUse[]>();
  const key = ({ spelling, cited, contexts }: TermUse) => `${spelling} ${cited} ${contexts}`;
  for (const use of uses) append(byValue, key(use), use);
  for (const use of others) byValue.get(key(use))?.pop();
  return [...byValue.values()].flat();
}
