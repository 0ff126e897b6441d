// Its twin in training is models/training/misprint_train/data/script.py.

import { beamSearch, type Hypothesis, textOf } from "../correct/beam";
import type { Mistake } from "../correct/ranking";
import { splitWindows, windowAround } from "../encoder/windows";
import { END, LETTERS, letterId, OTHER, START } from "../letters";
import { fold, UNITS_PER_NAT } from "../lexicon/alphabet";
import { isWithinReach, typoCost } from "../lexicon/candidates";
import type { DecoderScope } from "../loading/manifest";
import type { Network, Tensor } from "../runtime";
import { isChecked, type SpacedWord } from "../spaced-words";
import { DEFAULT_BEAM, MOST_SUGGESTIONS, type Suggestion, type SuggestionJob } from "../speller";
import { type FamilyEncoder, lettersOf } from "./encoder";

/** Context on either side of a mistake, which makes a passage as long as those that a sequence decoder learns from. */
const REACH = 12;
/** The share of a word's rarity that counts against it, and the rarity of a word outside the lexicon, in nats. */
const [RARITY_WEIGHT, UNKNOWN] = [0.3, 30];
/** The share of the cost of mistyping it as the flagged word that counts against it. */
const TYPO_WEIGHT = 0.5;
const FLOOR = -40;
/** Less likely letters are not looked up in the lexicon. */
const LEAST_LETTER = -12;

/** What stands for `size` typed letters. */
export interface Stretch {
  readonly size: number;
  readonly text: string;
  readonly flagged: boolean;
}

/** The decoder's inputs for the letter after the last stretch's text. */
export function script(stretches: readonly Stretch[]): { spelled: number[]; guide: number[] } {
  const [spelled, guide] = [[START], [] as number[]];
  let end = 0;
  for (const { size, text, flagged } of stretches) {
    let at = end;
    end += size;
    for (const letter of [...text, undefined]) {
      spelled.push(letter ? letterId(letter) : END);
      guide.push(at, end - at, Number(flagged));
      if (letter !== " ") at++;
    }
  }
  return { spelled: spelled.slice(0, -1), guide };
}

/** Corrects by decoding alone, and only the flagged words: a sequence decoder is given all others as they stand. */
export class FamilyCorrector {
  constructor(
    private readonly scope: DecoderScope,
    private readonly encoder: FamilyEncoder,
    private readonly decoder: Network,
  ) {}

  async suggest(words: readonly SpacedWord[], mistakes: readonly Mistake[], job: SuggestionJob) {
    const { beam = DEFAULT_BEAM, signal } = job;
    const windows = this.scope === "word" ? splitWindows(words, this.encoder.tokenCounter) : [];
    const size = (from: number, to: number) => words.slice(from, to).flatMap(({ text }) => lettersOf(text)).length;
    const done = new Map<Mistake, Suggestion[]>();
    let read: { window: object; states: Tensor } | undefined;
    for (const mistake of mistakes.toSorted((a, b) => a.first - b.first)) {
      signal?.throwIfAborted();
      const { first, last } = mistake;
      const window =
        windows.find(({ from, to, end }) => from <= first && first < to && last < end) ??
        windowAround(words, this.encoder.tokenCounter, first, last + 1, REACH);
      if (read?.window !== window) {
        read = { window, states: await this.encoder.read(words.slice(window.start, window.end), "states") };
      }
      const [start, end] = this.scope === "word" ? [first, last + 1] : [window.start, window.end];
      const before: Stretch[] = [];
      for (let at = start; at < first; ) {
        const [earlier, [fix] = []] = [...done].find(([other]) => other.first === at && other.last < first) ?? [];
        const next = earlier && fix ? earlier.last + 1 : at + 1;
        before.push({ size: size(at, next), text: fix?.text ?? lettersOf(words[at].text).join(""), flagged: !!fix });
        at = next;
      }
      const states = rows(read.states, size(window.start, start), size(start, end));
      const typed = words.slice(first, last + 1).map(({ text }) => text);
      done.set(mistake, await this.spell(states, before, typed, beam, signal));
    }
    return mistakes.map((mistake) => done.get(mistake) ?? []);
  }

  private async spell(states: Tensor, before: Stretch[], words: string[], beam: number, signal?: AbortSignal) {
    const [typed, size] = [words.join(" "), words.flatMap(lettersOf).length];
    const { lexicon } = this.encoder;
    const isFix = (text: string) =>
      text !== typed && text.split(" ").every(isChecked) && isWithinReach(lexicon, typed, text);
    const wholeCost = (text: string) =>
      this.cost(`${text} `) + (TYPO_WEIGHT * typoCost(lexicon, typed, text)) / UNITS_PER_NAT;
    const next = async (live: readonly Hypothesis[]) => {
      const texts = live.map(({ letters }) => textOf(letters));
      const scripts = texts.map((text) => script([...before, { size, text, flagged: true }]));
      const dims = [live.length, scripts[0].spelled.length];
      const inputs = {
        states,
        spelled: { data: Int32Array.from(scripts.flatMap(({ spelled }) => spelled)), dims },
        guide: { data: Int32Array.from(scripts.flatMap(({ guide }) => guide)), dims: [...dims, 3] },
      };
      const { data } = (await this.decoder.run(inputs, ["next"])).next;
      return data.map((score, place) => {
        const [text, letter] = [texts[Math.floor(place / LETTERS.length)], place % LETTERS.length];
        if (score < LEAST_LETTER || (letter <= OTHER && letter !== END)) return -Infinity;
        if (letter === END && !isFix(text)) return -Infinity;
        return score + this.cost(text) - (letter === END ? wholeCost(text) : this.cost(text + LETTERS[letter]));
      });
    };
    const [found] = await beamSearch({ typed: [typed], floor: FLOOR, next }, beam, signal);
    // The lexicon helps to share out the chance that the decoder alone gives these spellings.
    const chance = found.reduce((sum, { text, score }) => sum + Math.exp(score + wholeCost(text)), 0);
    const weight = found.reduce((sum, { score }) => sum + Math.exp(score), 0);
    return found
      .slice(0, MOST_SUGGESTIONS)
      .map(({ text, score }) => ({ text, probability: (Math.min(chance, 1) * Math.exp(score)) / weight }));
  }

  /** A briefly trained decoder knows few words, so the lexicon steers it. The last word may be unfinished. */
  private cost(text: string): number {
    const { trie } = this.encoder.lexicon;
    const rarities = text.split(" ").map((word, at, { length }) => {
      if (word === "") return at < length - 1 ? UNKNOWN : 0;
      return Math.min(trie.rarityOf(fold(word), at < length - 1) / UNITS_PER_NAT, UNKNOWN);
    });
    return RARITY_WEIGHT * rarities.reduce((a, b) => a + b);
  }
}

function rows({ data, dims }: Tensor, first: number, count: number): Tensor {
  return { data: data.slice(first * dims[2], (first + count) * dims[2]), dims: [1, count, dims[2]] };
}
