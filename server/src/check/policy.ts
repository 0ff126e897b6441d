import { isDeepStrictEqual } from "node:util";
import { type Detection, isSpelling, type Sensitivity } from "../spelling/speller";
import { overlaps, type Span } from "../text/span";
import { isSpelled, plain, splitWords, type Word } from "../text/words";
import { memoize } from "./cache/memo";
import type { Ignoring } from "./collect-findings";
import { type Finding, isReportedAt, SENSITIVITIES } from "./finding";
import { KINDS, type Kind } from "./kinds";
import type { Thresholds } from "./models";
import type { ParagraphAnalysis } from "./paragraph-analysis";
import type { RuleSettings } from "./rules/rule";
import type { DialectSetting } from "./vocabulary/dialects";
import { LONGEST_TERM, type Terms } from "./vocabulary/terms";
import { Vocabulary } from "./vocabulary/vocabulary";
import type { WordFacts } from "./vocabulary/word-facts";
import { WordList } from "./vocabulary/word-list";
import { identifierParts, withoutPrefix } from "./vocabulary/word-shapes";

/** Everything beside the text that decides what is reported. Only a change of sensitivity runs a model. */
export interface Policy extends Ignoring {
  readonly sensitivity: Sensitivity;
  readonly dialect?: DialectSetting;
  /** False leaves out the kind `grammar`. */
  readonly grammar?: boolean;
  /** False leaves out the kind `punctuation`. */
  readonly punctuation?: boolean;
  /** False leaves only what the detector finds of spelling. */
  readonly rules?: boolean;
  /** The writer's own lists, which silence findings of every kind. */
  readonly allowed?: WordList;
  /** Other checkers' lists. They say that a word exists, not that it is the right one here. */
  readonly imported?: WordList;
  /** The terms of the project's other files. */
  readonly terms?: Terms;
}

/** A detection that is reported, with the lowest sensitivity that does so. */
type Reported = Pick<Finding, "detection" | "sensitivity">;

const NEAR_MISS_CONFIDENCE = 0.6;
/** Where the detector is this sure, a word needs as many uses to be a term as one that looks like a typo. */
const SURELY_WRONG = 0.95;
/** Short names lie close together (TiKV, TiDB), so below this length the detector has to flag a near-miss too. */
const SHORTEST_NEAR_MISS_UNFLAGGED = 7;

/** Applies a policy to the paragraphs of a document, and remembers what it reports for each. */
export class PolicyFilter {
  private readonly own: readonly WordList[];
  private readonly lists: readonly WordList[];
  readonly vocabulary: Vocabulary;
  private readonly decided = new WeakMap<ParagraphAnalysis, { isReviewed: boolean; reported: readonly Reported[] }>();
  private readonly isListed = memoize((word) => this.isCompoundOfListed(word));

  constructor(
    private readonly wordFacts: WordFacts,
    private readonly thresholds: Thresholds,
    private readonly policy: Policy,
    private readonly document: {
      readonly words: readonly string[];
      readonly terms: Terms;
      readonly ruleSettings: RuleSettings;
    },
  ) {
    this.own = [new WordList(document.words), ...(policy.allowed ? [policy.allowed] : [])];
    this.lists = policy.imported ? [...this.own, policy.imported] : this.own;
    this.vocabulary = new Vocabulary(wordFacts, [document.terms, ...(policy.terms ? [policy.terms] : [])], this.lists);
  }

  /** Whether it was made for this policy, these words of directives and these settings. */
  follows(policy: Policy, words: readonly string[], ruleSettings: RuleSettings): boolean {
    if (ruleSettings !== this.document.ruleSettings) return false;
    const keys = Object.keys({ ...policy, ...this.policy }) as (keyof Policy)[];
    return keys.every((key) => policy[key] === this.policy[key]) && isDeepStrictEqual(words, this.document.words);
  }

  /** In order and without overlaps. The detector must have answered. */
  reported(analysis: ParagraphAnalysis): readonly Reported[] {
    const isReviewed = analysis.reviewed !== undefined;
    let decided = this.decided.get(analysis);
    if (decided?.isReviewed !== isReviewed) {
      decided = { isReviewed, reported: this.decide(analysis) };
      this.decided.set(analysis, decided);
    }
    return decided.reported;
  }

  private decide(analysis: ParagraphAnalysis): Reported[] {
    const { text } = analysis;
    const reported: Reported[] = [];
    let split: Word[] | undefined;
    const words = () => (split ??= splitWords(text));
    for (const one of this.candidates(analysis)) {
      const { detection } = one;
      if (reported.some((other) => overlaps(other.detection, detection))) continue;
      if (this.isAllowed(detection, plain(text.slice(detection.start, detection.end)))) continue;
      const lists = KINDS[detection.kind].silencedBy === "ownLists" ? this.own : this.lists;
      if (lists.some((list) => list.allowsPhraseAt(words, detection))) continue;
      reported.push(one);
    }
    return reported.sort((a, b) => a.detection.start - b.detection.start);
  }

  /** Where two overlap, the earlier in this list wins. So no review takes away what was shown before it. */
  private candidates(analysis: ParagraphAnalysis): Reported[] {
    const { rules = true } = this.policy;
    const byRules = rules ? analysis.byRules(this.document.ruleSettings, this.policy.sensitivity) : [];
    const first = byRules.filter(({ kind }) => !KINDS[kind].givesWay);
    const all = analysis.byModels();
    const isDoubted = (detection: Span) => all.some((other) => other.doubt && overlaps(other, detection));
    const last = byRules.filter((detection) => KINDS[detection.kind].givesWay && !isDoubted(detection));
    // Where the rules run, they judge the spaces around punctuation.
    const decided = all.filter(({ doubt, isAtPunctuation }) => !doubt && !(rules && isAtPunctuation));
    // What the models say of a repeat is only for the rule that finds those.
    const byModels = decided.filter((detection) => isSpelling(detection) || !KINDS[detection.kind].rule);
    return [...first, ...this.nearMisses(analysis), ...byModels, ...last].flatMap((detection) => {
      const { setting } = KINDS[detection.kind];
      if (setting && this.policy[setting] === false) return [];
      const sensitivity = this.sensitivityOf(detection, analysis.text);
      return sensitivity && isReportedAt({ sensitivity }, this.policy.sensitivity) ? [{ detection, sensitivity }] : [];
    });
  }

  /** The lowest one that reports it. */
  private sensitivityOf(detection: Detection<Kind>, text: string): Sensitivity | undefined {
    const { start, end, kind, confidence } = detection;
    const own = KINDS[kind].thresholds;
    const thresholds: Partial<Thresholds> = own ?? this.thresholds;
    const sensitivity =
      detection.sensitivity ?? SENSITIVITIES.find((one) => confidence >= (thresholds[one] ?? Infinity));
    return sensitivity && !own && this.wordFacts.isIdentifier(plain(text.slice(start, end))) ? "high" : sensitivity;
  }

  private nearMisses({ terms, detections }: ParagraphAnalysis): Detection<Kind>[] {
    return terms.flatMap(({ start, end, text }): Detection<Kind>[] => {
      const found = this.vocabulary.nearMiss(text);
      if (!found) return [];
      // The judge prefers the commoner word to any term, so only the detector's own opinion counts here.
      const detection = detections?.find(
        (other) => isSpelling(other) && other.confidence >= this.thresholds.high && overlaps(other, { start, end }),
      );
      const standsAlone = found.isClear && text.length >= SHORTEST_NEAR_MISS_UNFLAGGED;
      if (detection ? detection.end - detection.start > end - start : !standsAlone) return [];
      const confidence = Math.max(detection?.confidence ?? 0, NEAR_MISS_CONFIDENCE);
      return [{ start, end, kind: "nonword", confidence, term: found.meant }];
    });
  }

  private isAllowed({ kind, confidence, sensitivity }: Detection<Kind>, text: string): boolean {
    const { silencedBy } = KINDS[kind];
    if (silencedBy === "noWordList") return false;
    if (silencedBy === "names" && this.vocabulary.isIdentifier(text)) return true;
    if (silencedBy === "ownLists" || silencedBy === "names") return this.own.some((list) => list.allows(text));
    if (silencedBy === "lists") return this.isListed(text);
    const pieces = splitWords(text)
      .map((word) => word.text)
      .filter(isSpelled);
    if (pieces.length < 2) {
      const isRepeatedTypo = !sensitivity && confidence >= SURELY_WRONG && this.vocabulary.mayBeRepeatedTypo(text);
      return this.isListed(text) || (!isRepeatedTypo && this.vocabulary.knows(text));
    }
    // A word in pieces is no such thing if its odd pieces are the project's own, but the same typo made twice is one.
    const { dictionary } = this.wordFacts;
    const isLearned = (piece: string) => !dictionary.knows(pieces.join("")) && this.vocabulary.knows(piece);
    const odd = pieces.filter((piece) => !dictionary.knows(piece));
    return odd.length > 0 && odd.every((piece) => this.isListed(piece) || isLearned(piece));
  }

  private isCompoundOfListed(word: string): boolean {
    const listed = (part?: string) => part !== undefined && this.lists.some((list) => list.allows(part));
    if (listed(word)) return true;
    if (word.length > LONGEST_TERM || this.wordFacts.isMisspelling(word.toLowerCase())) return false;
    if (listed(withoutPrefix(word))) return true;
    const parts = identifierParts(word);
    const isName = parts.length > 1 && parts[0] !== parts[0]?.toLowerCase() && parts.some(listed);
    if (isName && parts.every((part) => listed(part) || this.wordFacts.dictionary.knows(part))) return true;
    for (let at = 3; at <= word.length - 3; at++) if (listed(word.slice(0, at)) && listed(word.slice(at))) return true;
    return false;
  }
}
