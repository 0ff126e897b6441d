import { END, LETTERS, OTHER, START } from "../letters";

export interface Hypothesis {
  /** The index of the word that this hypothesis spells. */
  readonly word: number;
  /** START, then the letters so far. */
  readonly letters: readonly number[];
  readonly score: number;
}

export interface Search {
  /** The words as typed. */
  readonly typed: readonly string[];
  /** The score under which a hypothesis is dropped. */
  readonly floor: number;
  /** For each hypothesis, what each of LETTERS adds to its score. All hypotheses are of one length. */
  next(live: readonly Hypothesis[]): Promise<ArrayLike<number>>;
}

export interface Spelling {
  readonly text: string;
  readonly score: number;
}

/** How many letters longer than the typed word a hypothesis may grow. */
const SLACK = 5;

export function textOf(letters: readonly number[]): string {
  return letters.map((letter) => (letter > OTHER ? LETTERS[letter] : "")).join("");
}

/** Spells all words together; a beam of 1 is greedy. Gives each word's spellings, best first. */
export async function beamSearch(search: Search, beam: number, signal?: AbortSignal): Promise<Spelling[][]> {
  const { typed, floor } = search;
  const finished = typed.map((): Spelling[] => []);
  let live: Hypothesis[] = typed.map((_, word) => ({ word, letters: [START], score: 0 }));
  while (live.length > 0) {
    signal?.throwIfAborted();
    const next = await search.next(live);
    const grown = typed.map((): Hypothesis[] => []);
    live.forEach(({ word, letters, score }, row) => {
      for (let letter = END; letter < LETTERS.length; letter++) {
        const total = score + next[row * LETTERS.length + letter];
        if (letter !== OTHER && total > floor) grown[word].push({ word, letters: [...letters, letter], score: total });
      }
    });
    const best = grown.flatMap((own, word) =>
      own.sort((a, b) => b.score - a.score).slice(0, beam - finished[word].length),
    );
    for (const { word, letters, score } of best) {
      if (letters.at(-1) === END) finished[word].push({ text: textOf(letters), score });
    }
    live = best.filter(({ word, letters }) => letters.at(-1) !== END && letters.length <= typed[word].length + SLACK);
  }
  return finished.map((own) => own.sort((a, b) => b.score - a.score));
}
