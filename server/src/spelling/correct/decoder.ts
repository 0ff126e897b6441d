import { END, letterId, PAD } from "../letters";
import type { Network } from "../runtime";
import type { Suggestion } from "../speller";
import { beamSearch, type Hypothesis } from "./beam";

/** A wrong word, and the encoder's state for it. */
export interface Prompt {
  readonly typed: string;
  readonly state: Float32Array;
}

/** The log probability under which a hypothesis is dropped. */
const HOPELESS = -7;

/** Each word's spellings, best first, from the decoder that reads a word's state and its letters. */
export async function decode(
  network: Network,
  prompts: readonly Prompt[],
  beam: number,
  signal?: AbortSignal,
): Promise<Suggestion[][]> {
  const next = (live: readonly Hypothesis[]) => nextLetters(network, prompts, live);
  const found = await beamSearch({ typed: prompts.map(({ typed }) => typed), floor: HOPELESS, next }, beam, signal);
  return found.map((own) => own.map(({ text, score }) => ({ text, probability: Math.exp(score) })));
}

async function nextLetters(network: Network, prompts: readonly Prompt[], live: readonly Hypothesis[]) {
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
  return (await network.run(inputs, ["next"])).next.data;
}
