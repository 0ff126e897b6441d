import { hasInnerCapital } from "../../text/casing";
import { overlaps } from "../../text/span";
import { isSpelled, type Word } from "../../text/words";
import { grammarDetections } from "../grammar/slips";
import { ENGLISH_SHARE, isForeign, sentenceLanguages } from "../language";
import { isAscii } from "../lexicon/candidates";
import type { DetectorModel } from "../loading/manifest";
import { sigmoid } from "../probability";
import { isChecked, LONGEST_WORD, type SpacedWord, splitSpacedWords, type WordRange } from "../spaced-words";
import type { Detection } from "../speller";
import type { WordLogits } from "../word-logits";
import { type DetectorNetwork, type Passage, readPassages } from "./passages";
import type { Screen } from "./screen";

/** The confidence in a run of words without spaces. */
const RUN_ON = 0.7;
const CLEAR: WordLogits = { wrong: -Infinity, merged: -Infinity, gap: -Infinity };
/** For a word that the screen has cleared. It was read, so the rules of grammar that need no network still apply. */
const CLEARED: WordLogits = { ...CLEAR, grammar: [-Infinity, -Infinity] };

export class Detector {
  constructor(
    private readonly model: DetectorModel,
    private readonly network: DetectorNetwork,
  ) {}

  /** Each paragraph's detections depend on it alone. With a screen, only the sentences that it doubts are read. */
  async detect(paragraphs: readonly string[], screen?: Screen, signal?: AbortSignal): Promise<Detection[][]> {
    const split = paragraphs.map(splitSpacedWords);
    const logits = await this.logits(split, screen, signal);
    return split.map((words, index) => this.detections(words, logits[index]));
  }

  async logits(
    split: readonly (readonly SpacedWord[])[],
    screen?: Screen,
    signal?: AbortSignal,
  ): Promise<WordLogits[][]> {
    const whole = split.map(
      (words): Passage => ({ words, skipped: sentenceLanguages(this.network.lexicon, words).map(isForeign) }),
    );
    const ranges = (await screen?.doubted(whole, signal)) ?? split.map((words): WordRange[] => [[0, words.length]]);
    const passages = whole.flatMap(({ words, skipped }, index) =>
      ranges[index].map(([from, to]) => ({
        index,
        from,
        words: words.slice(from, to),
        skipped: skipped.slice(from, to),
      })),
    );
    const read = await readPassages(this.network, passages, this.model.grammar !== undefined, signal);
    const logits = whole.map(({ skipped }) => skipped.map((isSkipped) => (isSkipped ? CLEAR : CLEARED)));
    for (const [passage, { index, from }] of passages.entries()) {
      for (const [at, own] of read[passage].entries()) logits[index][from + at] = own ?? CLEAR;
    }
    return logits;
  }

  private detections(words: readonly (SpacedWord & Word)[], logits: readonly WordLogits[]): Detection[] {
    const detections = this.wordDetections(words, logits).filter(
      ({ confidence }) => confidence >= this.model.thresholds.high,
    );
    const spelling = this.withPunctuationDetections(detections, words, logits);
    const { grammar } = this.model;
    if (!grammar) return spelling;
    const slips = grammarDetections(
      words,
      logits.map((own) => own.grammar),
      grammar,
      this.network.lexicon,
    );
    return [...spelling, ...slips].sort((a, b) => a.start - b.start);
  }

  /** One detection for each word, or for each run of words that the needless spaces between them tie together. */
  private wordDetections(words: readonly (SpacedWord & Word)[], logits: readonly WordLogits[]): Detection[] {
    const detections: Detection[] = [];
    for (let first = 0, end = 1; first < words.length; first = end++) {
      if (this.isRunOn(words[first].text)) {
        detections.push({ start: words[first].start, end: words[first].end, kind: "whitespace", confidence: RUN_ON });
      }
      if (!isChecked(words[first].text)) continue;
      let [letters, wrong] = [words[first].text, logits[first].wrong];
      for (; end < words.length && isChecked(words[end].text); end++) {
        const either = sigmoid(Math.max(logits[end - 1].wrong, logits[end].wrong));
        const isTied = words[end].start === words[end - 1].end + 1 && sigmoid(logits[end].gap) > either / 2;
        if (!isTied || logits[end].gap < -4 || letters.length + words[end].text.length > LONGEST_WORD) break;
        [letters, wrong] = [letters + words[end].text, Math.max(wrong, logits[end].wrong)];
      }
      const isSpacing = end > first + 1 || sigmoid(logits[first].merged) > sigmoid(wrong) / 2;
      const kind = isSpacing ? "whitespace" : this.network.lexicon.knows(letters) ? "context" : "nonword";
      // Nobody types an accent by mistake and hits a word.
      if (kind === "context" && !isAscii(letters)) continue;
      const [slope, offset] = this.model.calibration[kind];
      detections.push({
        start: words[first].start,
        end: words[end - 1].end,
        kind,
        confidence: sigmoid(slope * wrong + offset),
      });
    }
    return detections;
  }

  /** A word too long for the network, made of common words, has lost its spaces. Names in CamelCase have not. */
  private isRunOn(text: string): boolean {
    const isLong = text.length > LONGEST_WORD && isSpelled(text) && !hasInnerCapital(text);
    return isLong && this.network.lexicon.englishShare(text) >= ENGLISH_SHARE;
  }

  /** Spacing around punctuation is often style or markup, so only proofreading reports it. */
  private withPunctuationDetections(
    detections: Detection[],
    words: readonly (SpacedWord & Word)[],
    logits: readonly WordLogits[],
  ) {
    const result: Detection[] = [];
    let next = 0;
    for (let index = 1; index < words.length; index++) {
      const pair = [words[index - 1], words[index]];
      if (logits[index].gap <= 0 || pair.every(({ text }) => isChecked(text)) || pair[1].start > pair[0].end + 1)
        continue;
      while (next < detections.length && detections[next].start < pair[1].end) result.push(detections[next++]);
      const free = pair.filter((word) => !result.slice(-2).some((detection) => overlaps(detection, word)));
      if (free.length === 0) continue;
      const span = { start: free[0].start, end: free[free.length - 1].end };
      const place = result.findLastIndex((detection) => detection.start < span.start) + 1;
      result.splice(place, 0, {
        ...span,
        kind: "whitespace",
        confidence: this.model.thresholds.high,
        isAtPunctuation: true,
      });
    }
    return [...result, ...detections.slice(next)];
  }
}
