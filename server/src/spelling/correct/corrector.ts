import type { Encoder } from "../encoder/encoder";
import { windowAround } from "../encoder/windows";
import { isWithinReach } from "../lexicon/candidates";
import type { Blend } from "../loading/manifest";
import { sigmoid } from "../probability";
import type { Network } from "../runtime";
import { isChecked, type SpacedWord } from "../spaced-words";
import type { Suggestion } from "../speller";
import type { Whitespace } from "../whitespace/whitespace";
import { decode } from "./decoder";
import type { Phrases } from "./phrases";
import { type Mistake, type Ranking, REACH, rank, wordsFor } from "./ranking";
import { preferTypedCase, rescoreByPhrases, rescoreMasked } from "./rescoring";
import { SuggestionPool } from "./suggestion-pool";

/** From this probability on, another model call hardly ever changes the first suggestion. */
const SURE = 0.98;
/** A way to mend a mistake is tried from this chance on. */
const OPEN = 0.03;
/** Suggestions that together are less likely than this are mostly fragments of a name, and worse than none. */
const WILD = 0.1;
/** Several mistakes are dense from this share of a paragraph's words on. */
const DENSE = 0.1;

interface Helpers {
  readonly decoder: Network;
  readonly phrases?: Phrases;
  readonly whitespace: () => Promise<Whitespace>;
}

export class Corrector {
  constructor(
    private readonly encoder: Encoder,
    private readonly helpers: Helpers,
    private readonly blend: Blend,
  ) {}

  /** Each mistake's words are checked ones, and together no longer than one. */
  async suggest(words: readonly SpacedWord[], mistakes: readonly Mistake[], beam: number, signal?: AbortSignal) {
    const rankings = await this.rescore(words, await rank(this.encoder, words, mistakes, signal), signal);
    const open = rankings.filter(({ probabilities }) => probabilities[0] >= OPEN);
    const spelled = await decode(this.helpers.decoder, open, beam, signal);
    const isDense = mistakes.length > Math.max(DENSE * words.length, 1);
    const suggestions: Suggestion[][] = [];
    for (const ranking of rankings) {
      const pool = new SuggestionPool(isDense ? ranking : preferTypedCase(ranking));
      const guesses = spelled[open.indexOf(ranking)] ?? [];
      const near = guesses.filter(({ text }) => isWithinReach(this.encoder.lexicon, ranking.typed, text));
      pool.add(near, ranking.probabilities[0] * this.blend.decoder);
      if (ranking.first < ranking.last || Math.max(...ranking.probabilities.slice(1)) < SURE) {
        await this.addSegmentations(pool, words, ranking, signal);
      }
      const best = pool.best();
      suggestions.push(best.reduce((sum, { probability }) => sum + probability, 0) < WILD ? [] : best);
    }
    return suggestions;
  }

  /** Two rounds, so that each mistake is last weighed among its neighbours' better fixes. */
  private async rescore(
    words: readonly SpacedWord[],
    first: readonly Ranking[],
    signal?: AbortSignal,
  ): Promise<Ranking[]> {
    const rankings = [...first];
    for (const [index, ranking] of first.entries()) {
      if (ranking.first < ranking.last || Math.max(...ranking.probabilities) >= SURE) continue;
      signal?.throwIfAborted();
      rankings[index] = await rescoreMasked(this.encoder, words, ranking, rankings, this.blend);
    }
    const { phrases } = this.helpers;
    if (!phrases) return rankings;
    for (const [index, ranking] of rankings.entries()) {
      rankings[index] = rescoreByPhrases(phrases, words, ranking, rankings, this.blend);
    }
    return rankings;
  }

  /** What looks like one word may be several, some of them misspelled. The whitespace model says how likely that is. */
  private async addSegmentations(
    pool: SuggestionPool,
    words: readonly SpacedWord[],
    ranking: Ranking,
    signal?: AbortSignal,
  ) {
    let [none] = ranking.probabilities;
    const whitespace = await this.helpers.whitespace();
    for (const { words: parts, probability } of await whitespace.segmentations(
      words,
      ranking.first,
      ranking.last,
      signal,
    )) {
      if (parts.length < 2 || !parts.every(isChecked) || Math.max(probability, none) < OPEN) continue;
      signal?.throwIfAborted();
      const mended = await this.oneByOne(words, ranking, parts, signal);
      const share = this.blend.whitespace * probability;
      pool.scale(1 - share);
      // The decoder has had its part of "none of these", and the rest goes to the first division.
      pool.add([mended], share + (1 - share) * none * (1 - this.blend.decoder));
      none = 0;
    }
  }

  /** The likeliest reading of these words in the mistake's place, where each is kept or mended by itself. */
  private async oneByOne(
    words: readonly SpacedWord[],
    mistake: Mistake,
    parts: readonly string[],
    signal?: AbortSignal,
  ) {
    const { first, last } = mistake;
    const text = words.toSpliced(first, last + 1 - first, ...wordsFor(parts.join(" "), words, mistake));
    const { start, end } = windowAround(text, this.encoder.tokens, first, first + parts.length, REACH);
    const [window, places] = [text.slice(start, end), parts.map((_, part) => first - start + part)];
    const [logits] = await this.encoder.logits([{ words: window, judged: places }]);
    const pWrong = logits.map(({ wrong }) => sigmoid(wrong));
    const wrong = places.filter((_, part) => pWrong[part] > 0.5).map((at) => ({ first: at, last: at }));
    const rankings = await rank(this.encoder, window, wrong, signal);
    const each = parts.map((word, part): Suggestion => {
      const ranking = rankings.find(({ first: at }) => at === places[part]);
      const [fix] = ranking ? new SuggestionPool(ranking).best() : [];
      const [kept, mended] = [1 - pWrong[part], pWrong[part] * (fix?.probability ?? 0)];
      return mended > kept ? { text: fix.text, probability: mended } : { text: word, probability: kept };
    });
    const probability = each.reduce((product, word) => product * word.probability, 1);
    return { text: each.map((word) => word.text).join(" "), probability };
  }
}
