import { isWithinReach } from "./candidates";
import { Chances } from "./chances";
import { decode } from "./decoder";
import type { Encoder } from "./encoder";
import type { Phrases } from "./phrases";
import { isChecked, type Piece } from "./pieces";
import { sigmoid } from "./probability";
import { type Mistake, piecesFor, type Ranking, REACH, rank } from "./ranking";
import { casedAsTyped, counted, masked } from "./rereading";
import type { Session } from "./runtime";
import type { Suggestion } from "./speller";
import type { Whitespace } from "./whitespace";
import { windowAround } from "./windows";

/** From this probability on, another model call hardly ever changes the first suggestion. */
const SURE = 0.98;
/** A way to mend a mistake is tried from this chance on. */
const OPEN = 0.03;
/** Where it disagrees with the ranker, the decoder is right about this much less often than it thinks. */
const DECODER_TRUST = 0.2;
/** The same for the whitespace model. */
const WHITESPACE_TRUST = 0.6;
/** Suggestions that together are less likely than this are mostly fragments of a name, and worse than none. */
const WILD = 0.1;
/** Several mistakes are dense from this share of a paragraph's words on. */
const DENSE = 0.1;

interface Helpers {
  readonly decoder: Session;
  readonly phrases?: Phrases;
  readonly whitespace: () => Promise<Whitespace>;
}

export class Corrector {
  constructor(
    private readonly encoder: Encoder,
    private readonly helpers: Helpers,
  ) {}

  /** Each mistake's words are checked ones, and together no longer than one. */
  async suggest(pieces: readonly Piece[], mistakes: readonly Mistake[], beam: number, signal?: AbortSignal) {
    const rankings = await this.reread(pieces, await rank(this.encoder, pieces, mistakes, signal), signal);
    const open = rankings.filter(({ probabilities }) => probabilities[0] >= OPEN);
    const spelled = await decode(this.helpers.decoder, open, beam, signal);
    const isDense = mistakes.length > Math.max(DENSE * pieces.length, 1);
    const suggestions: Suggestion[][] = [];
    for (const ranking of rankings) {
      const chances = new Chances(isDense ? ranking : casedAsTyped(ranking));
      const guesses = spelled[open.indexOf(ranking)] ?? [];
      const near = guesses.filter(({ text }) => isWithinReach(this.encoder.lexicon, ranking.typed, text));
      chances.add(near, ranking.probabilities[0] * DECODER_TRUST);
      if (ranking.first < ranking.last || Math.max(...ranking.probabilities.slice(1)) < SURE) {
        await this.addDivisions(chances, pieces, ranking, signal);
      }
      const best = chances.best();
      suggestions.push(best.reduce((sum, { probability }) => sum + probability, 0) < WILD ? [] : best);
    }
    return suggestions;
  }

  /** Two rounds, so that each mistake is last weighed among its neighbours' better fixes. */
  private async reread(pieces: readonly Piece[], first: readonly Ranking[], signal?: AbortSignal): Promise<Ranking[]> {
    const rankings = [...first];
    for (const [index, ranking] of first.entries()) {
      if (ranking.first < ranking.last || Math.max(...ranking.probabilities) >= SURE) continue;
      signal?.throwIfAborted();
      rankings[index] = await masked(this.encoder, pieces, ranking, rankings);
    }
    const { phrases } = this.helpers;
    if (!phrases) return rankings;
    for (const [index, ranking] of rankings.entries()) {
      rankings[index] = counted(phrases, pieces, ranking, rankings);
    }
    return rankings;
  }

  /** What looks like one word may be several, some of them misspelled. The whitespace model says how likely that is. */
  private async addDivisions(chances: Chances, pieces: readonly Piece[], ranking: Ranking, signal?: AbortSignal) {
    let [none] = ranking.probabilities;
    const whitespace = await this.helpers.whitespace();
    for (const { words, probability } of await whitespace.divisions(pieces, ranking.first, ranking.last, signal)) {
      if (words.length < 2 || !words.every(isChecked) || Math.max(probability, none) < OPEN) continue;
      signal?.throwIfAborted();
      const mended = await this.oneByOne(pieces, ranking, words, signal);
      const share = WHITESPACE_TRUST * probability;
      chances.scale(1 - share);
      // The decoder has had its part of "none of these", and the rest goes to the first division.
      chances.add([mended], share + (1 - share) * none * (1 - DECODER_TRUST));
      none = 0;
    }
  }

  /** The likeliest reading of these words in the mistake's place, where each is kept or mended by itself. */
  private async oneByOne(pieces: readonly Piece[], mistake: Mistake, words: readonly string[], signal?: AbortSignal) {
    const { first, last } = mistake;
    const text = pieces.toSpliced(first, last + 1 - first, ...piecesFor(words.join(" "), pieces, mistake));
    const { start, end } = windowAround(text, this.encoder.tokens, first, first + words.length, REACH);
    const [window, places] = [text.slice(start, end), words.map((_, part) => first - start + part)];
    const verdicts = await this.encoder.verdicts(window, places);
    const doubts = words.map((_, part) => sigmoid(verdicts[part * 3]));
    const wrong = places.filter((_, part) => doubts[part] > 0.5).map((at) => ({ first: at, last: at }));
    const rankings = await rank(this.encoder, window, wrong, signal);
    const each = words.map((word, part): Suggestion => {
      const ranking = rankings.find(({ first: at }) => at === places[part]);
      const [fix] = ranking ? new Chances(ranking).best() : [];
      const [kept, mended] = [1 - doubts[part], doubts[part] * (fix?.probability ?? 0)];
      return mended > kept ? { text: fix.text, probability: mended } : { text: word, probability: kept };
    });
    const probability = each.reduce((product, word) => product * word.probability, 1);
    return { text: each.map((word) => word.text).join(" "), probability };
  }
}
