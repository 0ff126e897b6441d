import { END, LETTERS, letterId, OTHER, PAD, START } from "./letters";
import type { Session } from "./runtime";
import type { Suggestion } from "./speller";

/** A wrong word, and the encoder's state for it. */
export interface Prompt {
  readonly typed: string;
  readonly state: Float32Array;
}

interface Hypothesis {
  readonly word: number;
  readonly letters: readonly number[];
  readonly score: number;
}

/** How many letters longer than the typed word a hypothesis may grow. */
const SLACK = 5;
/** The log probability under which a hypothesis is dropped. */
const HOPELESS = -7;

/** Spells all words together, by beam search; a beam of 1 is greedy. Gives each word's spellings, best first. */
export async function decode(
  session: Session,
  prompts: readonly Prompt[],
  beam: number,
  signal?: AbortSignal,
): Promise<Suggestion[][]> {
  const finished = prompts.map((): Suggestion[] => []);
  let live: Hypothesis[] = prompts.map((_, word) => ({ word, letters: [START], score: 0 }));
  while (live.length > 0) {
    signal?.throwIfAborted();
    const next = await nextLetters(session, prompts, live);
    const grown = prompts.map((): Hypothesis[] => []);
    live.forEach(({ word, letters, score }, row) => {
      for (let letter = END; letter < LETTERS.length; letter++) {
        const total = score + next[row * LETTERS.length + letter];
        if (letter !== OTHER && total > HOPELESS)
          grown[word].push({ word, letters: [...letters, letter], score: total });
      }
    });
    const best = grown.flatMap((own, word) =>
      own.sort((a, b) => b.score - a.score).slice(0, beam - finished[word].length),
    );
    for (const { word, letters, score } of best.filter(({ letters }) => letters.at(-1) === END)) {
      const text = letters.slice(1, -1).map((letter) => LETTERS[letter]);
      finished[word].push({ text: text.join(""), probability: Math.exp(score) });
    }
    live = best.filter(
      ({ word, letters }) => letters.at(-1) !== END && letters.length <= prompts[word].typed.length + SLACK,
    );
  }
  return finished.map((own) => own.sort((a, b) => b.probability - a.probability));
}

async function nextLetters(session: Session, prompts: readonly Prompt[], live: readonly Hypothesis[]) {
  const width = prompts[0].state.length;
  const longest = Math.max(...live.map(({ word }) => prompts[word].typed.length)) + 1;
  const states = new Float32Array(live.length * width);
  const typed = new Int32Array(live.length * longest).fill(PAD);
  live.forEach(({ word }, row) => {
    states.set(prompts[word].state, row * width);
    typed.set([...Array.from(prompts[word].typed, letterId), END], row * longest);
  });
  const inputs = {
    states: { data: states, dims: [live.length, width] },
    typed: { data: typed, dims: [live.length, longest] },
    spelled: {
      data: Int32Array.from(live.flatMap(({ letters }) => letters)),
      dims: [live.length, live[0].letters.length],
    },
  };
  return (await session.run(inputs, ["next"])).next.data;
}
