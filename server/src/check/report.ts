import type { Paragraph } from "../prose/paragraph";
import { type Job, MOST_SUGGESTIONS, type Suggestion } from "../spelling/speller";
import { casedLike } from "../text/casing";
import { append } from "../text/group";
import type { Edit } from "../text/span";
import { plain } from "../text/words";
import type { ChosenFix, Finding, Fix } from "./finding";
import { phraseOf } from "./fixes/phrase";
import { spacingEdits } from "./fixes/spacing";
import { type FixEvidence, isOnlyReading, isOwnProse } from "./fixes/unasked";
import { KINDS } from "./kinds";
import type { Notice } from "./limits";
import type { CheckingModels } from "./models";
import { placeOf } from "./place";
import type { Policy } from "./policy";
import { inParallel } from "./scheduling";
import { isAllCapitals, isCapitalized } from "./vocabulary/word-shapes";

/** The chance that a term is what its near-miss was meant as, unless the corrector is surer of the same. */
const TERM_PROBABILITY = 0.9;

/** The findings of one version of a text, and the ways to mend them. Only `fixes` and what builds on it run models. */
export class Report {
  constructor(
    /** The text that all spans and edits refer to. */
    readonly source: string,
    /** In order of position. */
    readonly findings: readonly Finding[],
    readonly notices: readonly Notice[],
    /** Where over half of the text was passed over, a line that says why. It reads well after the file's name and a colon. */
    readonly unread: string | undefined,
    private readonly models: CheckingModels,
    private readonly policy: Pick<Policy, "dialect" | "sensitivity">,
    private readonly evidence: FixEvidence,
  ) {}

  /** The same report with further findings, which must not overlap its own. */
  with(more: Pick<Report, "findings" | "notices">): Report {
    const findings = [...more.findings, ...this.findings].sort((a, b) => a.start - b.start);
    const notices = [...this.notices, ...more.notices];
    return new Report(this.source, findings, notices, this.unread, this.models, this.policy, this.evidence);
  }

  /** Up to five fixes for each finding, best first. It asks the corrector once for each paragraph. */
  async fixes(findings: readonly Finding[], job: Job & { readonly beam?: number } = {}): Promise<Fix[][]> {
    const byParagraph = new Map<Paragraph, Finding[]>();
    for (const finding of findings) if (!finding.detection.fixes) append(byParagraph, finding.paragraph, finding);
    const suggested = new Map<Finding, readonly Suggestion[] | undefined>();
    await inParallel([...byParagraph], async ([{ text }, group]) => {
      job.signal?.throwIfAborted();
      const spans = group.map(({ detection: { start, end } }) => ({ start, end }));
      const withoutJudge = this.policy.sensitivity === "low";
      const answers = await this.models.speller.suggest(text, spans, { priority: "suggestion", withoutJudge, ...job });
      for (const [index, finding] of group.entries()) suggested.set(finding, answers[index]);
    });
    return findings.map((finding) =>
      this.rank(finding, suggested.get(finding) ?? []).map((suggestion) => ({
        ...suggestion,
        edits: this.edits(finding, suggestion.text),
      })),
    );
  }

  /** The fixes that may be made unasked, in order of position. */
  async confidentFixes(job: Job = {}): Promise<{ finding: Finding; fix: Fix }[]> {
    const { wordFacts } = this.models;
    const sure = this.findings.filter((finding) => isOwnProse(finding, this.evidence, wordFacts));
    const fixes = await this.fixes(sure, { priority: "background", ...job });
    const certain = sure.flatMap((finding, index) => {
      const [fix] = fixes[index];
      return fix && isOnlyReading(this.source, finding, fix, wordFacts) ? [{ finding, fix }] : [];
    });
    const isNamed = await this.evidence.guard.areNamedElsewhere(certain.map(({ finding }) => finding));
    return certain.filter((_, index) => !isNamed[index]);
  }

  /** The findings of the same word in any case, this one included. */
  occurrences(finding: Finding): Finding[] {
    const key = ({ word }: Finding) => plain(word).toLowerCase();
    // A finding in the file's name has no span in the text.
    const isAlike = (other: Finding) => other === finding || (other.kind === finding.kind && other.start < other.end);
    return this.findings.filter((other) => isAlike(other) && key(other) === key(finding));
  }

  /** The same fix for each of the finding's `occurrences`, in the case that the word has there. */
  fixEverywhere(finding: Finding, fix: Fix): ChosenFix[] {
    const inherited = isAllCapitals(finding.word) || (isCapitalized(finding.word) && !/.\p{Lu}/u.test(fix.text));
    const neutral = inherited && this.models.wordFacts.dictionary.knows(fix.text.toLowerCase());
    const text = neutral ? fix.text.toLowerCase() : fix.text;
    const letters = (written: string) => written.replace(/\P{L}/gu, "").toLowerCase();
    return this.occurrences(finding).map((other) => {
      // A name can hold no apostrophe or space, so each finding in code has its own way to write the fix.
      const inCode = other.identifier && other.detection.fixes?.find((own) => letters(own.text) === letters(fix.text));
      const cased = inCode ? inCode.text : other.word === finding.word ? fix.text : casedLike(text, other.word);
      return { finding: other, fix: { text: cased, edits: this.edits(other, cased) } };
    });
  }

  /** The edits by which the whitespace model repairs the finding's whole paragraph. */
  async repairSpacing({ paragraph }: Finding, job: Job = {}): Promise<Edit[]> {
    const repaired = await this.models.speller.repair(paragraph.text, { priority: "suggestion", ...job });
    return spacingEdits(this.source, paragraph, repaired);
  }

  /** The word-list entry for "allow this phrase"; undefined where the word has no neighbour. */
  phrase({ paragraph, detection }: Finding): string | undefined {
    return phraseOf(paragraph.text, detection);
  }

  /** What the ignore file holds for this finding. */
  place(finding: Finding): string {
    return placeOf(finding, this);
  }

  private rank(finding: Finding, suggestions: readonly Suggestion[]): Suggestion[] {
    const { fixes, term } = finding.detection;
    // A rule knows how its fixes have to be spelled.
    if (fixes && KINDS[finding.kind].rule) return [...fixes];
    const { dialects } = this.models.wordFacts;
    // Spellings that become one in the project's dialect add up.
    const chances = new Map<string, number>();
    for (const { text, probability } of fixes ?? suggestions) {
      const spelled = text.replace(/\p{L}+/gu, (word) => dialects.respell(word, this.policy.dialect ?? "any") ?? word);
      if (spelled !== finding.word) chances.set(spelled, (chances.get(spelled) ?? 0) + probability);
    }
    const ranked = Array.from(chances, ([text, probability]) => ({ text, probability }));
    if (term === undefined) return ranked;
    const probability = Math.max(TERM_PROBABILITY, chances.get(term) ?? 0);
    const others = ranked.filter(({ text }) => text !== term);
    return [{ text: term, probability }, ...others].slice(0, MOST_SUGGESTIONS);
  }

  private edits({ paragraph, detection }: Finding, text: string): Edit[] {
    let { start, end } = detection;
    // A word that goes takes a space with it.
    if (text === "" && paragraph.text[end] === " ") end++;
    else if (text === "" && paragraph.text[start - 1] === " ") start--;
    return paragraph.sourceEdits({ start, end, text }) ?? [];
  }
}
