import { isDeepStrictEqual } from "node:util";
import type { Sensitivity } from "../spelling/speller";
import { overlaps } from "../text/span";
import { isSpelled, plain, splitWords, type Word } from "../text/words";
import type { DialectSetting } from "./dialect";
import { isReportedAt, SENSITIVITIES, type Suspicion } from "./finding";
import { identifierParts, withoutPrefix } from "./forms";
import type { Language } from "./language";
import { memoize } from "./memo";
import { placeOf } from "./place";
import type { Reading } from "./reading";
import { LONGEST_TERM, type Terms } from "./terms";
import { Vocabulary } from "./vocabulary";
import { WordList } from "./word-list";

/** Everything beside the text that decides what is reported. A change to it never runs a model. */
export interface Policy {
  readonly sensitivity: Sensitivity;
  readonly dialect?: DialectSetting;
  /** False leaves out `repeated` and `dialect`. */
  readonly rules?: boolean;
  /** The writer's own lists, which silence findings of every kind. */
  readonly allowed?: WordList;
  /** Other checkers' lists. They say that a word exists, not that it is the right one here. */
  readonly imported?: WordList;
  /** The places (see `placeOf`) to pass over in this file. */
  readonly ignored?: ReadonlySet<string>;
  /** The terms of the project's other files. */
  readonly terms?: Terms;
}

export type Thresholds = Readonly<Record<Sensitivity, number>>;

/** A suspicion that is reported, with the lowest sensitivity that does so. */
export interface Verdict {
  readonly suspicion: Suspicion;
  readonly sensitivity: Sensitivity;
}

const NEAR_MISS_CONFIDENCE = 0.6;
/** From this confidence on, a word needs as many uses to be a term as one that looks like a slip. */
const SURELY_WRONG = 0.95;
/** Short names lie close together (TiKV, TiDB), so below this length the detector has to doubt a near-miss too. */
const SHORTEST_NEAR_MISS_WITHOUT_DOUBT = 7;

/** Applies a policy to the paragraphs of a document, and remembers its verdicts. */
export class Judge {
  private readonly own: readonly WordList[];
  private readonly lists: readonly WordList[];
  readonly vocabulary: Vocabulary;
  private readonly verdicts = new WeakMap<Reading, readonly Verdict[]>();
  private readonly isListed = memoize((word) => this.isCompoundOfListed(word));

  constructor(
    private readonly language: Language,
    private readonly thresholds: Thresholds,
    private readonly policy: Policy,
    private readonly document: { readonly words: readonly string[]; readonly terms: Terms },
  ) {
    this.own = [new WordList(document.words), ...(policy.allowed ? [policy.allowed] : [])];
    this.lists = policy.imported ? [...this.own, policy.imported] : this.own;
    this.vocabulary = new Vocabulary(language, [document.terms, ...(policy.terms ? [policy.terms] : [])], this.lists);
  }

  /** Whether it was made for this policy and these words of directives. */
  follows(policy: Policy, words: readonly string[]): boolean {
    const keys = Object.keys({ ...policy, ...this.policy }) as (keyof Policy)[];
    return keys.every((key) => policy[key] === this.policy[key]) && isDeepStrictEqual(words, this.document.words);
  }

  /** In order and without overlaps. The detector must have answered. */
  judge(reading: Reading): readonly Verdict[] {
    let verdicts = this.verdicts.get(reading);
    if (!verdicts) {
      verdicts = this.decide(reading);
      this.verdicts.set(reading, verdicts);
    }
    return verdicts;
  }

  private decide(reading: Reading): Verdict[] {
    const { text } = reading;
    const verdicts: Verdict[] = [];
    let split: Word[] | undefined;
    const words = () => (split ??= splitWords(text));
    for (const verdict of this.candidates(reading)) {
      const { suspicion } = verdict;
      if (verdicts.some((other) => overlaps(other.suspicion, suspicion))) continue;
      if (this.isAllowed(suspicion, plain(text.slice(suspicion.start, suspicion.end)))) continue;
      const lists = suspicion.kind === "context" ? this.own : this.lists;
      if (lists.some((list) => list.allowsPhraseAt(words, suspicion))) continue;
      verdicts.push(verdict);
    }
    const { ignored } = this.policy;
    // Last, so that ignoring a finding does not bring out another that it had covered.
    return verdicts
      .filter(({ suspicion }) => !ignored?.size || !ignored.has(placeOf(text, suspicion)))
      .sort((a, b) => a.suspicion.start - b.suspicion.start);
  }

  /** Where two overlap, the earlier in this list wins. */
  private candidates(reading: Reading): Verdict[] {
    const { rules = true, dialect = "any" } = this.policy;
    const level = ({ confidence }: Suspicion) => SENSITIVITIES.find((one) => confidence >= this.thresholds[one]);
    const verdicts: Verdict[] = [];
    for (const suspicion of [...(rules ? reading.byRules(dialect) : []), ...this.nearMisses(reading)]) {
      verdicts.push({ suspicion, sensitivity: level(suspicion) === "low" ? "low" : "normal" });
    }
    for (const suspicion of reading.doubts ?? []) {
      const sensitivity = level(suspicion);
      if (sensitivity) verdicts.push({ suspicion, sensitivity });
    }
    const isIdentifier = ({ start, end }: Suspicion) =>
      this.language.isIdentifier(plain(reading.text.slice(start, end)));
    return verdicts
      .map((verdict): Verdict => (isIdentifier(verdict.suspicion) ? { ...verdict, sensitivity: "high" } : verdict))
      .filter((verdict) => isReportedAt(verdict, this.policy.sensitivity));
  }

  private nearMisses({ terms, doubts }: Reading): Suspicion[] {
    return terms.flatMap(({ start, end, text }): Suspicion[] => {
      const found = this.vocabulary.nearMiss(text);
      if (!found) return [];
      const doubt = doubts?.find((other) => overlaps(other, { start, end }));
      const standsAlone = found.isClear && text.length >= SHORTEST_NEAR_MISS_WITHOUT_DOUBT;
      if (doubt ? doubt.end - doubt.start > end - start : !standsAlone) return [];
      const confidence = Math.max(doubt?.confidence ?? 0, NEAR_MISS_CONFIDENCE);
      return [{ start, end, kind: "nonword", confidence, replacement: found.meant }];
    });
  }

  private isAllowed({ kind, confidence }: Suspicion, text: string): boolean {
    if (kind === "repeated") return false;
    if (kind === "context") return this.own.some((list) => list.allows(text));
    if (kind === "dialect") return this.isListed(text);
    const pieces = splitWords(text)
      .map((word) => word.text)
      .filter(isSpelled);
    if (pieces.length < 2) {
      const isHabit = confidence >= SURELY_WRONG && this.vocabulary.mayBeHabit(text);
      return this.isListed(text) || (!isHabit && this.vocabulary.knows(text));
    }
    // A word in pieces is no such thing if its odd pieces are the project's own, but the same slip made twice is one.
    const { dictionary } = this.language;
    const isLearned = (piece: string) => !dictionary.knows(pieces.join("")) && this.vocabulary.knows(piece);
    const odd = pieces.filter((piece) => !dictionary.knows(piece));
    return odd.length > 0 && odd.every((piece) => this.isListed(piece) || isLearned(piece));
  }

  private isCompoundOfListed(word: string): boolean {
    const listed = (part?: string) => part !== undefined && this.lists.some((list) => list.allows(part));
    if (listed(word)) return true;
    if (word.length > LONGEST_TERM || this.language.isMisspelling(word.toLowerCase())) return false;
    if (listed(withoutPrefix(word))) return true;
    const parts = identifierParts(word);
    const isName = parts.length > 1 && parts[0] !== parts[0]?.toLowerCase() && parts.some(listed);
    if (isName && parts.every((part) => listed(part) || this.language.dictionary.knows(part))) return true;
    for (let at = 3; at <= word.length - 3; at++) if (listed(word.slice(0, at)) && listed(word.slice(at))) return true;
    return false;
  }
}
