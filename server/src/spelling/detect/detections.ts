// From the detector's logits to what it is sure of, and what it doubts.

import { overlaps } from "../../text/span";
import type { Dictionary } from "../dictionary";
import { canOccur, FIRST_SMALL_WORD, grammarLogits, isArticle } from "../grammar/grammar-logits";
import { isRarePlural } from "../grammar/inflections";
import type { DetectorModel } from "../loading/manifest";
import { logOdds, sigmoid, softmax } from "../probability";
import { isChecked, type PlacedWord, repeatsWordBefore } from "../spaced-words";
import { type Detection, type Doubt, isSpelling, type Sensitivity } from "../speller";
import type { WordLogits } from "../word-logits";
import { isPunctuationMisspaced, isRunOn, type SpellingPlace, spellingPlaces } from "./spelling-places";

/** The log odds from which a place is worth the scorer's time. */
const FAINTEST_DOUBT: Record<Sensitivity, number> = { low: Infinity, normal: -5.5, high: -7 };
/** Log odds count as no lower than this, which also stands for a word that only the screen has read. */
export const LEAST_ODDS = -12;
const MOST_RIVALS_KEPT = 5;
const MOST_MISSING_WORDS = 4;
/** An article that goes with the first letter of the next word is right, unless that letter has several sounds. */
const PLAINLY_RIGHT_ARTICLE = /^(?:[Aa] [b-df-gj-np-tv-wyzB-DGJKPQTVWYZ]|[Aa]n [aiAI])/;

export class Detections {
  constructor(
    private readonly model: DetectorModel,
    private readonly dictionary: Dictionary,
    private readonly sensitivity: Sensitivity,
  ) {}

  /** In order. */
  of(words: readonly PlacedWord[], logits: readonly WordLogits[]): Detection[] {
    const places = spellingPlaces(words, logits, this.model.calibration, this.dictionary);
    const placeAt = new Map(places.map((place) => [place.first, place]));
    const sure = logOdds(this.model.thresholds.low);
    const detections: Detection[] = [];
    for (let at = 0; at < words.length; at++) {
      const { start, end, text } = words[at];
      const place = placeAt.get(at);
      if (isRunOn(text, this.dictionary)) {
        const confidence = this.dictionary.englishShare(text);
        detections.push({ start, end, kind: "whitespace", confidence, sensitivity: "normal" });
      } else if (place && (place.odds >= sure || (place.last > at && place.odds >= this.faintest))) {
        const doubt = place.odds < sure && { doubt: { odds: { spelling: place.odds }, rivals: [], missing: [] } };
        detections.push({
          start,
          end: words[place.last].end,
          kind: place.kind,
          confidence: sigmoid(place.odds),
          ...doubt,
        });
        at = place.last;
      } else if (isChecked(text) && (place || logits[at].grammar)) {
        detections.push(...this.ofWord(words, logits, at, place?.last === at ? place : undefined));
      }
    }
    const spacing = this.sensitivity === "high" ? this.aroundPunctuation(words, logits, detections) : [];
    return [...detections, ...spacing].sort((a, b) => a.start - b.start);
  }

  private get faintest(): number {
    return FAINTEST_DOUBT[this.sensitivity];
  }

  private ofWord(words: readonly PlacedWord[], logits: readonly WordLogits[], at: number, place?: SpellingPlace) {
    const { start, end } = words[at];
    const odds: Doubt["odds"] = {
      ...(place && { spelling: Math.max(place.odds, LEAST_ODDS) }),
      ...this.grammarOdds(words, logits, at),
    };
    const { repeated, article, plural } = odds;
    if (repeated !== undefined && sigmoid(repeated) >= this.model.thresholds.low) {
      return [{ start, end, kind: "repeated" as const, confidence: sigmoid(repeated) }];
    }
    // The detector hardly knows how a word sounds or whether it can be counted, and knows no repeats but of small words.
    const isAlwaysDoubted = this.sensitivity !== "low" && (repeated ?? article ?? plural) !== undefined;
    if (!isAlwaysDoubted && Math.max(...Object.values(odds)) < this.faintest) return [];
    const rivals = (logits[at].rivals ?? []).toSorted((a, b) => b.lead - a.lead).slice(0, MOST_RIVALS_KEPT);
    const doubt = { odds, rivals, missing: odds.missing === undefined ? [] : this.missingWords(logits[at]) };
    const kind = repeated !== undefined ? "repeated" : (place?.kind ?? "grammar");
    return [{ start, end, kind, confidence: sigmoid(repeated ?? place?.odds ?? LEAST_ODDS), doubt } as const];
  }

  private grammarOdds(words: readonly PlacedWord[], logits: readonly WordLogits[], at: number): Doubt["odds"] {
    const [{ grammar }, model] = [logits[at], this.model.grammar];
    if (!grammar || !model) return {};
    const calibrated = (error: keyof typeof model.calibration, logit: number) =>
      Math.max(model.calibration[error][0] * logit + model.calibration[error][1], LEAST_ODDS);
    if (repeatsWordBefore(words, at)) {
      return { repeated: calibrated("needless", Math.max(grammar[1], logits[at - 1].grammar?.[1] ?? -Infinity)) };
    }
    const form = calibrated("form", grammar[0]);
    const odds = {
      ...(isArticle(words, at) && mayBeWrongArticle(words, at) && { article: form }),
      ...(isRarePlural(words[at].text, (word) => this.dictionary.count(word)) && { plural: form }),
    };
    if (grammar[0] === -Infinity) return odds;
    const known = { smallWords: model.smallWords, dictionary: this.dictionary };
    const errors = grammarLogits(grammar)
      .map(([error, logit]) => [error, calibrated(error, logit)] as const)
      .filter(([error, own]) => own > LEAST_ODDS && canOccur(error, words, at, known));
    return { ...odds, ...Object.fromEntries(errors) };
  }

  private missingWords({ grammar = [] }: WordLogits) {
    const shares = softmax(Array.from(grammar).slice(FIRST_SMALL_WORD));
    return (this.model.grammar?.smallWords ?? [])
      .map((text, index) => ({ text, probability: shares[index] }))
      .sort((a, b) => b.probability - a.probability)
      .slice(0, MOST_MISSING_WORDS);
  }

  /** Spacing around punctuation is often style or markup, so only proofreading reports it. */
  private aroundPunctuation(words: readonly PlacedWord[], logits: readonly WordLogits[], others: readonly Detection[]) {
    const [slope, offset] = this.model.calibration.whitespace;
    const taken = others.filter((other) => isSpelling(other) && other.confidence >= this.model.thresholds.high);
    const found: Detection[] = [];
    for (let at = 1; at < words.length; at++) {
      if (!isPunctuationMisspaced(words, logits, at)) continue;
      const isFree = (word: PlacedWord) => ![...taken, ...found.slice(-1)].some((other) => overlaps(other, word));
      const free = words.slice(at - 1, at + 1).filter(isFree);
      if (free.length === 0) continue;
      const [{ start }, { end }] = [free[0], free[free.length - 1]];
      const confidence = sigmoid(slope * logits[at].gap + offset);
      found.push({ start, end, kind: "whitespace", confidence, sensitivity: "high", isAtPunctuation: true });
    }
    return found;
  }
}

/** The word whose sound decides on the article at `at`. A quotation mark or a bracket may stand between them. */
export function wordAfterArticle(words: readonly PlacedWord[], at: number): PlacedWord | undefined {
  if (!words[at + 1]?.spaced) return undefined;
  const isOpened = /^["'(]$/.test(words[at + 1].text) && words[at + 2]?.spaced === false;
  const next = words[at + (isOpened ? 2 : 1)];
  return /^[\p{Script=Latin}\d]/u.test(next.text) ? next : undefined;
}

function mayBeWrongArticle(words: readonly PlacedWord[], at: number): boolean {
  const next = wordAfterArticle(words, at);
  return words[at].spaced && next !== undefined && !PLAINLY_RIGHT_ARTICLE.test(`${words[at].text} ${next.text}`);
}
