import type { Edit } from "../../text/span";
import { plain } from "../../text/words";
import { isKnownLetter, letterId } from "../letters";
import type { Lexicon } from "../lexicon/lexicon";
import { sigmoid } from "../probability";
import type { Network } from "../runtime";
import type { SpacedWord } from "../spaced-words";
import { SPACING_FEATURES, spacingFeatures } from "./spacing";

/** Characters judged in one call, and those that it reads on either side of them. */
const [STRIDE, CONTEXT] = [1000, 40];
/** Words that are read on either side of a few whose spacing is in question. */
const NEIGHBOURS = 24;

interface Character {
  /** One code point, in its plain form. */
  readonly character: string;
  readonly start: number;
  /** The white space before it. */
  readonly gap: string;
}

function charactersOf(paragraph: string): Character[] {
  const matches = Array.from(paragraph.matchAll(/\P{White_Space}\p{M}*/gu));
  return matches.map((match, index) => ({
    character: [...plain(match[0])][0],
    start: match.index,
    gap: index === 0 ? "" : paragraph.slice(matches[index - 1].index + matches[index - 1][0].length, match.index),
  }));
}

/** A way to cut some letters into words. */
export interface Segmentation {
  readonly words: readonly string[];
  readonly probability: number;
}

function written(words: readonly SpacedWord[]): string {
  return words.map(({ text, spaced }) => (spaced ? ` ${text}` : text)).join("");
}

/** Tokenization repair: for each character, whether to keep, insert or delete the space before it. */
export class Whitespace {
  constructor(
    private readonly lexicon: Lexicon,
    private readonly network: Network,
  ) {}

  async edits(paragraph: string, signal?: AbortSignal): Promise<Edit[]> {
    const marks = charactersOf(paragraph);
    const logits = await this.spaces(paragraph, signal);
    return marks.flatMap((mark, index): Edit[] => {
      if (index === 0 || !isKnownLetter(mark.character) || !isKnownLetter(marks[index - 1].character)) return [];
      if (mark.gap === "" && logits[index] > 0) return [{ start: mark.start, end: mark.start, text: " " }];
      return mark.gap === " " && logits[index] < 0 ? [{ start: mark.start - 1, end: mark.start, text: "" }] : [];
    });
  }

  /** The words from `first` to `last` as they were typed and, if that differs, as they are likeliest to be spaced. */
  async segmentations(
    words: readonly SpacedWord[],
    first: number,
    last: number,
    signal?: AbortSignal,
  ): Promise<Segmentation[]> {
    const before = written(words.slice(Math.max(first - NEIGHBOURS, 0), first));
    const own = written(words.slice(first, last + 1));
    const all = await this.spaces(before + own + written(words.slice(last + 1, last + 1 + NEIGHBOURS)), signal);
    const [logits, marks] = [all.slice(charactersOf(before).length), charactersOf(own)];
    const divide = (isCut: (at: number) => boolean): Segmentation => {
      let [text, probability] = [marks[0].character, 1];
      for (let at = 1; at < marks.length; at++) {
        text += (isCut(at) ? " " : "") + marks[at].character;
        probability *= sigmoid(isCut(at) ? logits[at] : -logits[at]);
      }
      return { words: text.split(" "), probability };
    };
    const [typed, best] = [divide((at) => marks[at].gap !== ""), divide((at) => logits[at] > 0)];
    return best.probability > typed.probability ? [typed, best] : [typed];
  }

  /** The logit of a space before each character that is no white space. */
  async spaces(paragraph: string, signal?: AbortSignal): Promise<number[]> {
    const marks = charactersOf(paragraph);
    const logits: number[] = [];
    for (let from = 0; from < marks.length; from += STRIDE) {
      signal?.throwIfAborted();
      const start = Math.max(from - CONTEXT, 0);
      const window = marks.slice(start, from + STRIDE + CONTEXT);
      const characters = window.map(({ character }) => character);
      const features = spacingFeatures(
        this.lexicon,
        characters,
        window.map(({ gap }) => gap !== ""),
      );
      const inputs = {
        letters: { data: Int32Array.from(characters, letterId), dims: [1, window.length] },
        features: { data: features, dims: [1, window.length, SPACING_FEATURES] },
      };
      const { spaces } = await this.network.run(inputs, ["spaces"]);
      logits.push(...spaces.data.subarray(from - start, from - start + STRIDE));
    }
    return logits;
  }
}
