import { isDeepStrictEqual } from "node:util";
import type { Paragraph, Prose } from "../prose/paragraph";
import { isForeign } from "../spelling/language";
import type { Job } from "../spelling/speller";
import { append } from "../text/group";
import { overlaps, type Span } from "../text/span";
import { reuseUnchanged } from "./cache/reuse";
import { collectFindings } from "./collect-findings";
import { Exemptions } from "./exemptions";
import { type FileEvidence, FixGuard } from "./fixes/guard";
import type { CheckingModels } from "./models";
import { ParagraphAnalysis } from "./paragraph-analysis";
import { type Policy, PolicyFilter } from "./policy";
import { Report } from "./report";
import type { RuleSettings } from "./rules/rule";
import { inParallel, TimeSlice } from "./scheduling";
import { paragraphLanguages } from "./surrounding-language";
import { describeUnread } from "./unread";
import { TermTable, type TermUse } from "./vocabulary/terms";
import { type RareSpellings, type WaysOfWriting, WordCounts } from "./vocabulary/word-counts";

/** More new paragraphs than this are a paste, which must not get ahead of typing in other documents. */
const MOST_EDITED_PARAGRAPHS = 4;
const PARTIAL_INTERVAL_MS = 300;
/** Enough to fill a batch for each model process, and few enough that another document soon has its turn. */
const DETECTIONS_IN_FLIGHT = 256;

/** The findings of one version of a document under any policy. It runs no model. */
export type ReportBuilder = (policy: Policy) => Report;

/** Counts the paragraphs that the detector has to see. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface AnalyzeOptions {
  readonly signal?: AbortSignal;
  /** Checks only the paragraphs that touch one of these source spans. The others still count as vocabulary. */
  readonly only?: readonly Span[];
  /** What the file's name and its project say against unattended fixes. Without it, none is made. */
  readonly fileEvidence?: FileEvidence;
  /** How the other files of the same document write their words. */
  readonly related?: WaysOfWriting;
  /** Called while paragraphs are still waiting: after the edited ones, after the first of a long check, then at times. */
  readonly onPartial?: (build: ReportBuilder, progress: Progress) => void;
}

interface Mention {
  readonly text: string;
  readonly uses: readonly TermUse[];
}

/** Follows one document through its versions, so that an edit costs the work of its own paragraph. */
export class DocumentAnalysis {
  /** One for each paragraph of the latest version, as the lists of mentions have for its code and linked names. */
  private analyses: readonly ParagraphAnalysis[] = [];
  private code: readonly Mention[] = [];
  private names: readonly Mention[] = [];
  private readonly terms = new TermTable();
  private isOpen = false;
  private ruleSettings?: RuleSettings;
  private filter?: PolicyFilter;
  private updating: Promise<unknown> = Promise.resolve();

  private readonly counts: WordCounts;

  /** With `unscreened`, the detector reads every sentence. */
  constructor(
    private readonly models: CheckingModels,
    private readonly unscreened = false,
  ) {
    this.counts = new WordCounts(models.wordFacts);
  }

  /** Rejects when the signal aborts or a model fails. What was answered until then is kept for the next call. */
  async analyze(
    source: string,
    prose: Prose,
    { signal, only, onPartial, fileEvidence, related }: AnalyzeOptions = {},
  ): Promise<ReportBuilder> {
    const update = () => this.update(prose, signal);
    const updated = this.updating.then(update, update);
    this.updating = updated;
    const all = await updated;
    const { paragraphs } = prose;
    const languages = paragraphLanguages(
      paragraphs,
      all.map((analysis) => analysis.language),
    );
    const isWanted = (at: number) =>
      languages[at] !== "foreign" && (!only || only.some((wanted) => overlaps(wanted, paragraphs[at].span)));
    const analyses = all.map((analysis, at) => (isWanted(at) ? analysis : undefined));
    const rareSpellings = this.counts.rareSpellings(related);
    const exemptions = new Exemptions(paragraphs, this.counts, this.models.wordFacts.clues);
    const fixGuard = new FixGuard(source, paragraphs, languages, fileEvidence);
    const unread = describeUnread(prose, languages);
    const build: ReportBuilder = (policy) => {
      const filter = this.filterFor(policy, prose.words, rareSpellings);
      const reported = (analysis: ParagraphAnalysis, paragraph: Paragraph) =>
        filter.reported(analysis).filter(({ detection }) => !exemptions.covers(detection, paragraph));
      const { findings, notices } = collectFindings(source, paragraphs, analyses, { reported }, policy);
      const evidence = { vocabulary: filter.vocabulary, guard: fixGuard };
      return new Report(source, findings, notices, unread, this.models, policy.dialect ?? "any", evidence);
    };

    const waiting = await this.unanswered(analyses, signal);
    signal?.throwIfAborted();
    const edited = waiting.filter((copies) => copies.some((analysis) => analysis.isEdited));
    const rest = waiting.filter((copies) => !copies.some((analysis) => analysis.isEdited));
    let done = 0;
    let due = 0;
    const detect = async (copies: ParagraphAnalysis[], priority: Job["priority"]) => {
      const detections = await this.models.speller.detect((copies[0] as ParagraphAnalysis).text, {
        priority,
        signal,
        unscreened: this.unscreened,
      });
      for (const analysis of copies) analysis.detections = detections;
      signal?.throwIfAborted();
      done++;
      if (!onPartial || done < edited.length || done === waiting.length || performance.now() < due) return;
      const began = performance.now();
      onPartial(build, { done, total: waiting.length });
      // However many findings there are, publishing them takes a tenth of the time at most.
      due = performance.now() + Math.max(PARTIAL_INTERVAL_MS, 10 * (performance.now() - began));
    };
    await inParallel(edited, (copies) => detect(copies, "edit"));
    await inParallel(rest, (copies) => detect(copies, "background"), DETECTIONS_IN_FLIGHT);
    signal?.throwIfAborted();
    return build;
  }

  private filterFor(policy: Policy, words: readonly string[], rareSpellings: RareSpellings): PolicyFilter {
    const { wordFacts, thresholds } = this.models;
    const { dialect = "any", allowed, imported } = policy;
    const last = this.ruleSettings;
    const isSame = last?.dialect === dialect && last.allowed === allowed && last.imported === imported;
    const ruleSettings =
      isSame && isDeepStrictEqual(last.rareSpellings, rareSpellings)
        ? last
        : { wordFacts, dialect, allowed, imported, rareSpellings };
    this.ruleSettings = ruleSettings;
    const { terms } = this;
    if (!this.filter?.follows(policy, words, ruleSettings)) {
      this.filter = new PolicyFilter(wordFacts, thresholds, policy, { words, terms, ruleSettings });
    }
    return this.filter;
  }

  private async update(prose: Prose, signal?: AbortSignal): Promise<readonly ParagraphAnalysis[]> {
    const { wordFacts } = this.models;
    const slice = new TimeSlice(signal);
    const texts = prose.paragraphs.map((paragraph) => paragraph.text);
    const analyses = await reuseUnchanged(
      this.analyses,
      texts,
      (text) => new ParagraphAnalysis(text, wordFacts),
      slice,
    );
    const code = await reuseUnchanged(
      this.code,
      prose.code,
      (text) => ({ text, uses: wordFacts.terms.inCode(text) }),
      slice,
    );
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
    if (!this.filter?.vocabulary.outlasts(without(added, removed), without(removed, added))) this.filter = undefined;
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

  /** The analyses that the detector has yet to see, with those of equal text together. */
  private async unanswered(
    analyses: readonly (ParagraphAnalysis | undefined)[],
    signal?: AbortSignal,
  ): Promise<ParagraphAnalysis[][]> {
    const waiting = new Map<string, ParagraphAnalysis[]>();
    const slice = new TimeSlice(signal);
    for (const analysis of analyses.filter(
      (some): some is ParagraphAnalysis => some !== undefined && !some.detections,
    )) {
      if (slice.isOver) await slice.next();
      analysis.detections ??= this.models.speller.known(analysis.text, { unscreened: this.unscreened });
      if (!analysis.detections) append(waiting, analysis.text, analysis);
    }
    return [...waiting.values()];
  }
}

/** Takes one equal use out of `uses` for each of `others`. */
function without(uses: readonly TermUse[], others: readonly TermUse[]): TermUse[] {
  const byValue = new Map<string, TermUse[]>();
  const key = ({ form, cited, contexts }: TermUse) => `${form} ${cited} ${contexts}`;
  for (const use of uses) append(byValue, key(use), use);
  for (const use of others) byValue.get(key(use))?.pop();
  return [...byValue.values()].flat();
}
