import { setImmediate } from "node:timers/promises";
import { corrections, isWithinReach } from "./candidates";
import { decode } from "./decoder";
import type { Choice, Encoder, Options } from "./encoder";
import { isChecked, isSpaced, type Piece } from "./pieces";
import type { Session } from "./runtime";
import { MOST_SUGGESTIONS, type Suggestion } from "./speller";
import { splitWindows, windowAround } from "./windows";

/** Tokens of context on either side of a word that is read again. */
const REACH = 28;
/** The weights of the two readings' log probabilities: as typed, and with the word masked. */
const [AS_TYPED, MASKED] = [0.35, 0.7];
/** From this probability on, a second reading hardly ever changes the first suggestion. */
const SURE = 0.98;
/** The decoder runs from this chance on that no candidate is right. */
const OPEN = 0.03;
/** Where it disagrees with the ranker, the decoder is right about this much less often than it thinks. */
const DECODER_TRUST = 0.2;
const LEAST_PROBABILITY = 0.0005;

/** The words from `first` to `last` of a paragraph, both included. */
export interface Mistake {
  readonly first: number;
  readonly last: number;
}

interface Ranking extends Choice {
  readonly typed: string;
  readonly state: Float32Array;
  /** By option. The first is "none of these". */
  probabilities: number[];
}

function softmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - top));
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}

export class Corrector {
  constructor(
    private readonly encoder: Encoder,
    private readonly decoder: Session,
  ) {}

  /** Each mistake's words are checked ones, and together no longer than one. */
  async suggest(pieces: readonly Piece[], mistakes: readonly Mistake[], beam: number, signal?: AbortSignal) {
    const rankings = await this.rank(pieces, mistakes, signal);
    const guesses = rankings.map((ranking) => ({ ...ranking }));
    for (const [index, ranking] of rankings.entries()) {
      if (ranking.first < ranking.last || Math.max(...ranking.probabilities) >= SURE) continue;
      signal?.throwIfAborted();
      ranking.probabilities = await this.reread(pieces, ranking, guesses.toSpliced(index, 1));
    }
    const open = rankings.filter(({ probabilities }) => probabilities[0] >= OPEN);
    const spelled = await decode(this.decoder, open, beam, signal);
    const unlisted = new Map<Ranking, Suggestion[]>();
    for (const [index, ranking] of open.entries()) {
      const near = spelled[index]
        .filter(({ text }) => isWithinReach(this.encoder.lexicon, ranking.typed, text))
        .map(({ text, probability }) => ({ text, probability: probability * DECODER_TRUST }));
      unlisted.set(ranking, [...near, ...(await this.apart(pieces, ranking, signal))]);
    }
    return rankings.map((ranking) => merge(ranking, unlisted.get(ranking) ?? []));
  }

  /** What looks like one word in pieces may be misspelled words side by side. */
  private async apart(pieces: readonly Piece[], { first, last }: Mistake, signal?: AbortSignal): Promise<Suggestion[]> {
    if (first === last) return [];
    const words = pieces.slice(first, last + 1).map((_, offset) => ({ first: first + offset, last: first + offset }));
    const best = (await this.rank(pieces, words, signal)).map((ranking) => merge(ranking, []).at(0));
    if (!best.every((word) => word !== undefined)) return [];
    const probability = best.reduce((product, word) => product * word.probability, 1);
    return [{ text: best.map(({ text }) => text).join(" "), probability }];
  }

  /** Reads the text as typed: once for all mistakes in a window. */
  private async rank(pieces: readonly Piece[], mistakes: readonly Mistake[], signal?: AbortSignal): Promise<Ranking[]> {
    const { lexicon, tokens } = this.encoder;
    const context = new Set(pieces.map(({ text }) => text).filter(isChecked));
    const windows = splitWindows(pieces, tokens);
    const groups = new Map<(typeof windows)[number], number[]>();
    mistakes.forEach(({ first, last }, index) => {
      const home = windows.find(({ start, to, end }) => start <= first && first < to && last < end);
      const window = home ?? windowAround(pieces, tokens, first, last + 1, REACH);
      groups.set(window, [...(groups.get(window) ?? []), index]);
    });
    const rankings: Ranking[] = [];
    for (const [{ start, end }, members] of groups) {
      const window = pieces.slice(start, end);
      const choices: (Choice & { typed: string })[] = [];
      for (const index of members) {
        const [first, last] = [mistakes[index].first - start, mistakes[index].last - start];
        const typed = window
          .slice(first, last + 1)
          .map(({ text }) => text)
          .join(" ");
        const options = this.encoder.options(
          ["", ...corrections(lexicon, typed, context)],
          typed,
          isSpaced(window, first),
        );
        choices.push({ first, last, typed, options });
        // A few such searches take as long as a model call, and an edit may be waiting.
        await setImmediate();
        signal?.throwIfAborted();
      }
      const { scores, states } = await this.encoder.read(window, choices, ["scores", "states"]);
      choices.forEach(({ typed, options }, row) => {
        const own = Array.from(scores.data.subarray(row * scores.dims[1], row * scores.dims[1] + options.texts.length));
        const state = Float32Array.from(states.data.subarray(row * states.dims[1], (row + 1) * states.dims[1]));
        rankings[members[row]] = { ...mistakes[members[row]], typed, options, state, probabilities: softmax(own) };
      });
    }
    return rankings;
  }

  /** Reads again with the word masked, so that the context speaks alone, and with the other mistakes mended. */
  private async reread(pieces: readonly Piece[], ranking: Ranking, others: readonly Ranking[]): Promise<number[]> {
    const mended = pieces.map((piece) => [piece]);
    for (const { first, last, options, probabilities } of others) {
      const best = likeliest(options, probabilities);
      if (!best || (first <= ranking.last && ranking.first <= last)) continue;
      mended.fill([], first, last + 1);
      mended[first] = best.split(" ").map((text, part) => ({ text, spaced: part > 0 || pieces[first].spaced }));
    }
    const [text, at] = [mended.flat(), mended.slice(0, ranking.first).flat().length];
    const { start, end } = windowAround(text, this.encoder.tokens, at, at + 1, REACH);
    const choice = { first: at - start, last: at - start, options: ranking.options };
    const { scores } = await this.encoder.read(text.slice(start, end), [choice], ["scores"], choice.first);
    return softmax(
      ranking.probabilities.map((chance, place) => AS_TYPED * Math.log(chance) + MASKED * scores.data[place]),
    );
  }
}

function likeliest(options: Options, probabilities: readonly number[]): string {
  return options.texts[probabilities.indexOf(Math.max(...probabilities))];
}

/** The `unlisted` guesses share out the chance that no candidate is right. A word is offered in one case only. */
function merge({ typed, options, probabilities }: Ranking, unlisted: readonly Suggestion[]): Suggestion[] {
  const chances = new Map(options.texts.map((text, place) => [text, probabilities[place]]));
  for (const { text, probability } of unlisted) {
    if (text.split(" ").every(isChecked)) chances.set(text, (chances.get(text) ?? 0) + probabilities[0] * probability);
  }
  const seen = new Set<string>();
  return Array.from(chances, ([text, probability]) => ({ text, probability }))
    .filter(({ text }) => text !== "" && text !== typed)
    .sort((a, b) => b.probability - a.probability)
    .filter(({ text }) => !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()))
    .filter(({ probability }, place) => place === 0 || probability >= LEAST_PROBABILITY)
    .slice(0, MOST_SUGGESTIONS);
}
