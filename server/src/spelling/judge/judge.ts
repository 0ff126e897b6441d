import type { Span } from "../../text/span";
import type { Network } from "../runtime";
import type { JudgeTokens } from "./tokens";
import { TokenTree } from "./tree";

/** One or more whole words of a text, and what might stand there instead. An empty candidate takes them out. */
export interface JudgedPlace extends Span {
  readonly candidates: readonly string[];
}

/** Log probabilities, in nats. */
export interface Likelihood {
  /** Of the place's own words, given the text before them. */
  readonly words: number;
  /** Of the few tokens that follow, given those words too. */
  readonly after: number;
}

/** A value for a place as it was typed, and one for each of its candidates. */
export interface Scores<Value> {
  readonly typed: Value;
  readonly candidates: readonly Value[];
}

/** How many tokens are read before a place and after it. More of either changes little. */
const BEFORE = 24;
const AFTER = 6;
/** No further place joins a pass of this many tokens, since memory grows with it and an edit waits for its end. */
const FULL_PASS = 96;
/** Of a place's words, no more tokens are read. With the limits above, no run is longer than `MOST_POSITIONS`. */
const LONGEST_READING = 32;
/** In characters. It bounds the work for a place in a huge paragraph. */
const REACH = 400;

/** Adds a place's questions to a tree, and gives what reads their answers. */
type PlaceQuestion<Value> = (
  tree: TokenTree,
  context: number[],
  place: JudgedPlace,
) => (logs: ArrayLike<number>) => Value;

/** A pretrained language model, which says how likely each reading of a place is. Answers depend on the arguments alone. */
export class Judge {
  constructor(
    private readonly tokens: JudgeTokens,
    private readonly network: Network,
  ) {}

  /** Reads each place as typed and with each candidate, with what follows it. Places that lie close share a pass. */
  score(text: string, places: readonly JudgedPlace[], signal?: AbortSignal): Promise<Scores<Likelihood>[]> {
    return this.inPasses(text, places, signal, (tree, context, place) => {
      const right = text.slice(place.end, place.end + REACH);
      const [typed, ...candidates] = this.readings(text, place).map((words) => {
        // Where the words are taken out, what follows takes their space, or their lack of one.
        const rest =
          words.length === 0 && /^\s/.test(right) ? spaceBefore(text, place.start) + right.trimStart() : right;
        const own = tree.ask(context, words);
        const after = tree.ask([...context, ...words], this.tokens.of(rest).slice(0, AFTER));
        return (logs: ArrayLike<number>) => ({ words: own(logs), after: after(logs) });
      });
      return (logs) => ({ typed: typed(logs), candidates: candidates.map((candidate) => candidate(logs)) });
    });
  }

  /**
   * Reads the text once, and gives each reading's log probability from the left alone. A candidate counts only as far
   * as its first token that was not typed, so candidates cost nothing, and a long one may be overrated.
   */
  predict(text: string, places: readonly JudgedPlace[], signal?: AbortSignal): Promise<Scores<number>[]> {
    return this.inPasses(text, places, signal, (tree, context, place) => {
      const [words, ...others] = this.readings(text, place);
      const typed = tree.ask(context, words);
      const candidates = others.map((other) => {
        const parting = other.findIndex((token, index) => token !== words[index]);
        return tree.ask(context, parting < 0 ? other : other.slice(0, parting + 1));
      });
      return (logs) => ({ typed: typed(logs), candidates: candidates.map((candidate) => candidate(logs)) });
    });
  }

  private async inPasses<Value>(
    text: string,
    places: readonly JudgedPlace[],
    signal: AbortSignal | undefined,
    ask: PlaceQuestion<Value>,
  ): Promise<Value[]> {
    const values = new Array<Value>(places.length);
    const waiting = [...places.entries()].sort(([, a], [, b]) => a.start - b.start);
    for (let next = 0; next < waiting.length; ) {
      signal?.throwIfAborted();
      const tree = new TokenTree();
      const answers = new Map<number, ReturnType<PlaceQuestion<Value>>>();
      let read = waiting[next][1].start;
      let context = this.contextOf(text, read);
      for (; next < waiting.length && tree.size < FULL_PASS; next++) {
        const [index, place] = waiting[next];
        if (place.start - read > REACH) break;
        const between = this.tokens.of(spaceBefore(text, read) + text.slice(read, place.start));
        if (between.length > BEFORE || context.length > FULL_PASS) break;
        [context, read] = [[...context, ...between], place.start];
        answers.set(index, ask(tree, context, place));
      }
      const logs = await tree.run(this.network);
      for (const [index, answer] of answers) values[index] = answer(logs);
    }
    return values;
  }

  /** The tokens before an offset. A line break stands for all that came earlier, so that a text opens as a paragraph does. */
  private contextOf(text: string, offset: number): number[] {
    const before = this.tokens.of(text.slice(Math.max(0, offset - REACH), offset));
    return [this.tokens.lineBreak, ...before].slice(-BEFORE);
  }

  /** The tokens of the place as typed, and then those of each candidate. */
  private readings(text: string, place: JudgedPlace): number[][] {
    const space = spaceBefore(text, place.start);
    return [text.slice(place.start, place.end), ...place.candidates].map((words) =>
      this.tokens.of(space + words).slice(0, LONGEST_READING),
    );
  }
}

/** The space before a word is part of its first token. */
function spaceBefore(text: string, start: number): string {
  return /\s/.test(text.charAt(start - 1)) ? " " : "";
}
