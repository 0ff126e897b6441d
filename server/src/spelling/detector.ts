import { overlaps } from "../text/span";
import { isSpelled, type Word } from "../text/words";
import { fold } from "./alphabet";
import { hasInnerCapital } from "./casing";
import { ENGLISH_SHARE, englishShare, foreignWords } from "./foreign";
import type { Lexicon } from "./lexicon";
import type { DetectorModel } from "./manifest";
import { isChecked, LONGEST_WORD, type Piece, splitPieces } from "./pieces";
import { sigmoid } from "./probability";
import type { Doubt } from "./speller";
import { type Ruler, splitWindows } from "./windows";

/** Logits for one word. */
export interface Verdict {
  readonly wrong: number;
  /** It holds several words. */
  readonly merged: number;
  /** A space before it is missing or needless. */
  readonly gap: number;
}

/** A detector's network. */
export interface Judge {
  readonly lexicon: Lexicon;
  readonly ruler: Ruler;
  /** The three logits of each of the `judged` words of a window. */
  verdicts(window: readonly Piece[], judged: readonly number[]): Promise<ArrayLike<number>>;
}

/** The confidence in a run of words without spaces. */
const RUN_ON = 0.7;
const CLEAR: Verdict = { wrong: -Infinity, merged: -Infinity, gap: -Infinity };

export class Detector {
  constructor(
    private readonly model: DetectorModel,
    private readonly encoder: Judge,
  ) {}

  async detect(paragraph: string, signal?: AbortSignal): Promise<Doubt[]> {
    const pieces = splitPieces(paragraph);
    const verdicts = await this.judge(pieces, signal);
    const doubts = this.wordDoubts(pieces, verdicts).filter(
      ({ confidence }) => confidence >= this.model.thresholds.high,
    );
    return this.withPunctuationDoubts(doubts, pieces, verdicts);
  }

  async judge(pieces: readonly Piece[], signal?: AbortSignal): Promise<Verdict[]> {
    const verdicts = pieces.map(() => CLEAR);
    const foreign = foreignWords(this.encoder.lexicon, pieces);
    for (const { start, from, to, end } of splitWindows(pieces, this.encoder.ruler)) {
      const judged = Array.from({ length: to - from }, (_, offset) => from + offset).filter((index) => !foreign[index]);
      if (!judged.some((index) => isChecked(pieces[index].text))) continue;
      signal?.throwIfAborted();
      const places = judged.map((index) => index - start);
      const data = await this.encoder.verdicts(pieces.slice(start, end), places);
      judged.forEach((index, row) => {
        verdicts[index] = { wrong: data[row * 3], merged: data[row * 3 + 1], gap: data[row * 3 + 2] };
      });
    }
    return verdicts;
  }

  /** One doubt for each word, or for each run of pieces that the needless spaces between them tie together. */
  private wordDoubts(pieces: readonly (Piece & Word)[], verdicts: readonly Verdict[]): Doubt[] {
    const doubts: Doubt[] = [];
    for (let first = 0, end = 1; first < pieces.length; first = end++) {
      if (this.isRunOn(pieces[first].text)) {
        doubts.push({ start: pieces[first].start, end: pieces[first].end, kind: "whitespace", confidence: RUN_ON });
      }
      if (!isChecked(pieces[first].text)) continue;
      let [letters, wrong] = [pieces[first].text, verdicts[first].wrong];
      for (; end < pieces.length && isChecked(pieces[end].text); end++) {
        const either = sigmoid(Math.max(verdicts[end - 1].wrong, verdicts[end].wrong));
        const isTied = pieces[end].start === pieces[end - 1].end + 1 && sigmoid(verdicts[end].gap) > either / 2;
        if (!isTied || verdicts[end].gap < -4 || letters.length + pieces[end].text.length > LONGEST_WORD) break;
        [letters, wrong] = [letters + pieces[end].text, Math.max(wrong, verdicts[end].wrong)];
      }
      const isSpacing = end > first + 1 || sigmoid(verdicts[first].merged) > sigmoid(wrong) / 2;
      const kind = isSpacing ? "whitespace" : this.encoder.lexicon.knows(letters) ? "context" : "nonword";
      const [slope, offset] = this.model.calibration[kind];
      doubts.push({
        start: pieces[first].start,
        end: pieces[end - 1].end,
        kind,
        confidence: sigmoid(slope * wrong + offset),
      });
    }
    return doubts;
  }

  /** A word too long for the network, made of common words, has lost its spaces. Names in CamelCase have not. */
  private isRunOn(text: string): boolean {
    const isLong = text.length > LONGEST_WORD && isSpelled(text) && !hasInnerCapital(text);
    return isLong && englishShare(this.encoder.lexicon, fold(text)) >= ENGLISH_SHARE;
  }

  /** Spacing around punctuation is often style or markup, so only proofreading reports it. */
  private withPunctuationDoubts(doubts: Doubt[], pieces: readonly (Piece & Word)[], verdicts: readonly Verdict[]) {
    const result: Doubt[] = [];
    let next = 0;
    for (let index = 1; index < pieces.length; index++) {
      const pair = [pieces[index - 1], pieces[index]];
      if (verdicts[index].gap <= 0 || pair.every(({ text }) => isChecked(text)) || pair[1].start > pair[0].end + 1)
        continue;
      while (next < doubts.length && doubts[next].start < pair[1].end) result.push(doubts[next++]);
      const free = pair.filter((word) => !result.slice(-2).some((doubt) => overlaps(doubt, word)));
      if (free.length === 0) continue;
      const span = { start: free[0].start, end: free[free.length - 1].end };
      const place = result.findLastIndex((doubt) => doubt.start < span.start) + 1;
      result.splice(place, 0, { ...span, kind: "whitespace", confidence: this.model.thresholds.high });
    }
    return [...result, ...doubts.slice(next)];
  }
}
