import { isDeepStrictEqual } from "node:util";
import type { Paragraph, Prose } from "../prose/paragraph";
import type { ReviewJob } from "../spelling/speller";
import { overlaps, type Span } from "../text/span";
import { askModels, type Progress } from "./ask-models";
import { collectFindings } from "./collect-findings";
import { DocumentWords } from "./document-words";
import { Exemptions } from "./exemptions";
import { type FileEvidence, FixGuard } from "./fixes/guard";
import type { CheckingModels } from "./models";
import type { ParagraphAnalysis } from "./paragraph-analysis";
import { type Policy, PolicyFilter } from "./policy";
import { Report } from "./report";
import type { RuleSettings } from "./rules/rule";
import { paragraphLanguages } from "./surrounding-language";
import { describeUnread } from "./unread";
import { type RareSpellings, type WaysOfWriting, WordCounts } from "./vocabulary/word-counts";

export type { Progress };

/** The findings of one version of a document under any policy. It runs no model. */
export type ReportBuilder = (policy: Policy) => Report;

export interface AnalyzeOptions {
  readonly signal?: AbortSignal;
  /** Checks only the paragraphs that touch one of these source spans. The others still count as vocabulary. */
  readonly only?: readonly Span[];
  /** What the file's name and its project say against unattended fixes. Without it, none is made. */
  readonly fileEvidence?: FileEvidence;
  /** How the other files of the same document write their words. */
  readonly related?: WaysOfWriting;
  /** Offers the findings so far, while paragraphs still wait for the detector or the judge. */
  readonly onPartial?: (build: ReportBuilder, progress: Progress) => void;
}

/** Follows one document through its versions, at one sensitivity, and builds each version's report. */
export class DocumentAnalysis {
  private readonly words: DocumentWords;
  private ruleSettings?: RuleSettings;
  private filter?: PolicyFilter;

  constructor(
    private readonly models: CheckingModels,
    private readonly question: Pick<ReviewJob, "sensitivity" | "spellingOnly">,
  ) {
    // No inconsistent spelling counts at `low`.
    const counts = new WordCounts(models.wordFacts, question.sensitivity !== "low");
    this.words = new DocumentWords(models.wordFacts, counts, (gained, lost) => {
      if (!this.filter?.vocabulary.outlasts(gained, lost)) this.filter = undefined;
    });
  }

  /** Rejects when the signal aborts or a model fails. What was answered until then is kept for the next call. */
  async analyze(
    source: string,
    prose: Prose,
    { signal, only, onPartial, fileEvidence, related }: AnalyzeOptions = {},
  ): Promise<ReportBuilder> {
    const all = await this.words.follow(prose, signal);
    const { paragraphs } = prose;
    const languages = paragraphLanguages(
      paragraphs,
      all.map((analysis) => analysis.language),
    );
    const isWanted = (at: number) =>
      languages[at] !== "foreign" && (!only || only.some((wanted) => overlaps(wanted, paragraphs[at].span)));
    const analyses = all.map((analysis, at) => (isWanted(at) ? analysis : undefined));
    const rareSpellings = this.words.counts.rareSpellings(related);
    const exemptions = new Exemptions(paragraphs, this.words.counts);
    const fixGuard = new FixGuard(source, paragraphs, languages, fileEvidence);
    const unread = describeUnread(prose, languages);
    const build: ReportBuilder = (policy) => {
      const filter = this.filterFor(policy, prose.words, rareSpellings);
      const reported = (analysis: ParagraphAnalysis, paragraph: Paragraph) =>
        filter.reported(analysis).filter(({ detection }) => !exemptions.covers(detection, paragraph));
      const { findings, notices } = collectFindings(source, paragraphs, analyses, { reported }, policy);
      const evidence = { vocabulary: filter.vocabulary, guard: fixGuard };
      return new Report(source, findings, notices, unread, this.models, policy, evidence);
    };

    const wanted = analyses.filter((analysis) => analysis !== undefined);
    const publish = onPartial && ((progress: Progress) => onPartial(build, progress));
    await askModels(this.models.speller, wanted, { ...this.question, signal }, publish);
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
    const { terms } = this.words;
    if (!this.filter?.follows(policy, words, ruleSettings)) {
      this.filter = new PolicyFilter(wordFacts, thresholds, policy, { words, terms, ruleSettings });
    }
    return this.filter;
  }
}
